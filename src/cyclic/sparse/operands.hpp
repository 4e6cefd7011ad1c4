#pragma once

#include <functional>
#include <optional>
#include <type_traits>

#include "cyclic/dense/redistribute.hpp"
#include "cyclic/sparse/panel.hpp"

namespace cyclic {

/// A dense operand of a sparse product. Any DistMatrix, DistView or RowMajorView converts to it,
/// and must outlive it. Read-only if `T` is const.
template <class T>
struct Operand {
  /// Refers to `matrix`. Local.
  template <Distributed A>
    requires std::same_as<ScalarOf<A>, std::remove_const_t<T>> &&
                 (std::is_const_v<T> || Borrowed<A>)
  Operand(A&& matrix)  // NOLINT(bugprone-forwarding-reference-overload): no Operand is Distributed.
      : placement(matrix),
        data(matrix.local().data()),
        row_stride(matrix.local().rowStride()),
        col_stride(matrix.local().colStride()) {}

  const Placement& placement;  ///< Its grid and layout.
  T* data;                     ///< The caller's element (0,0).
  Index row_stride;            ///< From one local row to the next.
  Index col_stride;            ///< From one local column to the next.
};

namespace detail {

// Which operands an algorithm needs stored by rows. It takes the others as they are.
enum class ByRows { Neither, B, Both };

// Brings B into the layout that an algorithm reads, and takes the product from the layout that it
// writes to C. An operand that is already as the algorithm needs it is used where it lies.
template <SparseScalar T>
class Operands {
 public:
  // Sets c = product + beta c for the caller's two panels, whose rows are numbered from 0.
  using Product = std::function<void(Panel<const T> b, T beta, Panel<T> c)>;

  Operands(const Placement& b, Placement read, Placement written, const Placement& c,
           ByRows by_rows);

  // Collective. Calls `product` once, unless C has no columns.
  void apply(const Product& product, const Operand<const T>& b, T beta, const Operand<T>& c);

 private:
  Placement read_, written_;
  ByRows by_rows_;
  std::optional<Redistribution> inward_, outward_;  // None if the caller keeps what it has.
  PackBuffer b_panel_, c_panel_, arrived_;
  bool is_first_call_ = true;
};

}  // namespace detail
}  // namespace cyclic
