#pragma once

#include "cyclic/dense/view.hpp"

namespace cyclic {

// [transposed-view]
/// The transpose of `matrix`, sharing its storage. Local, and moves no element: an `[MC,MR]` matrix
/// that is stored by columns already is its own transpose, as `[MR,MC]` and stored by rows.
template <Borrowed A>
[[nodiscard]] auto transposed_view(A&& matrix) {
  auto local = matrix.local();
  constexpr bool is_row_major = !decltype(local)::IsRowMajor;
  return detail::make_view<is_row_major>(matrix.grid(), transposed(matrix.layout()), local.data(),
                                         local.outerStride());
}
// [/transposed-view]

}  // namespace cyclic
