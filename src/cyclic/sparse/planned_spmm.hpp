#pragma once

#include <string>

#include "cyclic/sparse/dist_sparse_matrix.hpp"
#include "cyclic/sparse/operands.hpp"
#include "cyclic/sparse/split_tile.hpp"

namespace cyclic {

/// The sparsity-aware product C = alpha op(A) B + beta C, planned once and run often.
///
/// A stays where it is. Each rank fetches just the rows of B that its tile touches, and sends its
/// sums for other ranks' rows of C to their owners. The plan keeps its buffers, a renumbered copy
/// of the rows that need messages, and a share in the tile, so A may die first. It can be moved,
/// not copied.
template <SparseScalar T>
class PlannedSpmm {
 public:
  /// Plans for a B and a C that are placed like `b` and `c`, which are not kept. Operands in
  /// the matching_layouts() are used where they lie, and RowMajorViews are the fastest.
  ///
  /// Collective: two make_halo(), one small reduction, and at most a few passes over the tile.
  /// Throws as spmm() does, and on every rank if the ranks disagree on a layout.
  PlannedSpmm(Op op, const DistSparseMatrix<T>& a, const Placement& b, const Placement& c);

  /// Computes C = alpha op(A) B + beta C. If `beta` is 0, C is not read. B and C may overlap.
  ///
  /// Collective: one message each way between ranks that share rows of B, or of C, for each strip
  /// of columns. There is only one strip unless the rows that a rank gathers pass 8 MiB. Also the
  /// redistribution of an operand that is not in the working_layouts(). Throws Error unless both
  /// are placed as planned: on every rank, if all give the same layouts or the checked mode is on.
  void run(T alpha, const Operand<const T>& b, T beta, const Operand<T>& c);

 private:
  void multiply(T alpha, Panel<const T> b, T beta, Panel<T> c);
  void multiply_interior(T alpha, Panel<const T> b, T beta, Panel<T> c);

  Placement b_, c_;
  SpmmLayouts layouts_;
  detail::Operands<T> operands_;
  Grid grid_;
  detail::SplitTile<T> split_;
  Index strip_ = 0;
  detail::Fingerprint fingerprint_;
  std::vector<PackBuffer> message_buffers_;
  PackBuffer gathered_, b_turned_, c_ghosts_;
};

namespace detail {

// Throws unless C = op(A) B is a product on one set of ranks. In the checked mode it also throws
// if the ranks disagree on these arguments or on `how()`.
void require_product(Op op, const Grid& grid, const Layout& a, const Placement& b,
                     const Placement& c, const std::function<std::string()>& how);

// The hash of the arguments that all ranks must give to a product.
template <class T>
Fingerprint hash_product(Op op, const DistSparseMatrix<T>& a, const Placement& b,
                         const Placement& c) {
  return hash_values(op, hash_layout(a.layout()), a.nonzeros(), hash_layout(b.layout()),
                     hash_layout(c.layout()), sizeof(T));
}

}  // namespace detail
}  // namespace cyclic
