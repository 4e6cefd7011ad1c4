#pragma once

#include "cyclic/sparse/panel.hpp"

namespace cyclic {

/// c = alpha a b + beta c, for the rows that `c` has: the local kernel of every sparse product.
///
/// `b` must be stored by rows, must have every row that those rows of `a` name as a column, in
/// whatever order, and must not overlap `c`. If `beta` is 0, `c` is not read; if `alpha` is 0, `b`
/// is not. Local: one multiply and add for each entry and column, and a pass over `c` unless `beta`
/// is 1 and `c` is stored by rows.
template <SparseScalar T>
void multiply_panel(T alpha, const CompressedRows<T>& a, Panel<const T> b, T beta, Panel<T> c);

/// c += alpha a^T b, or a^H b if `conjugate`, with no transposed copy of `a`.
///
/// Only the rows of `a` that `b` has take part, and `c` must have every row that they name as a
/// column. Both panels must be stored by rows. If `alpha` is 0, `b` is not read. Local.
template <SparseScalar T>
void add_transposed_product(T alpha, const CompressedRows<T>& a, bool conjugate, Panel<const T> b,
                            Panel<T> c);

/// The transposed product, for one range of the rows of C after another. It keeps two indices for
/// each row of the matrix, which must outlive it. All members are local.
template <SparseScalar T>
class ColumnSweep {
 public:
  /// Starts at the left edge of `a`.
  explicit ColumnSweep(const CompressedRows<T>& a) : a_(&a) {}

  /// As add_transposed_product(), for the rows that `c` has. `b` must have all rows of the matrix.
  /// It costs a pass over those, and least if `c` starts where the one before ended.
  void add_product(T alpha, bool conjugate, Panel<const T> b, Panel<T> c);

 private:
  const CompressedRows<T>* a_;
  Index reached_ = 0;
  std::vector<Index> starts_, ends_;
};

}  // namespace cyclic
