#pragma once

#include "cyclic/dense/dist_view.hpp"

namespace cyclic {

// [view]
/// The submatrix of `size` whose top left element is `corner`, sharing the storage of `matrix`.
/// Local, and copies no element. Throws Error if the submatrix sticks out.
template <Borrowed A>
[[nodiscard]] auto view(A&& matrix, GlobalIndex corner, Size size) {
  const Layout layout = sub_layout(matrix.layout(), corner, size);
  const int rank = matrix.grid().rank();
  // My part of the view starts just past the rows and columns that I hold before the corner.
  const LocalIndex first{matrix.layout().held_rows(rank).count_below(corner.row),
                         matrix.layout().held_cols(rank).count_below(corner.col)};
  auto local = matrix.local();
  auto* data = local.data();
  if (!layout.local_size(rank).empty())
    data += first.row * local.rowStride() + first.col * local.colStride();
  return detail::make_view<decltype(local)::IsRowMajor>(matrix.grid(), layout, data,
                                                        local.outerStride());
}
// [/view]

/// A copy of the diagonal `offset` places right of the main one (below it if negative), as one
/// column in the diagonal_layout(). Local, since every element stays on its rank. Throws as
/// diagonal_layout() does.
template <Distributed A>
[[nodiscard]] DistMatrix<ScalarOf<A>> diagonal(const A& matrix, Index offset = 0) {
  DistMatrix<ScalarOf<A>> result(matrix.grid(), diagonal_layout(matrix.layout(), offset));
  const GlobalIndex start = diagonal_start(offset);
  fill(result, [&](Index step, Index /*col*/) {
    const LocalIndex at = matrix.layout().to_local({start.row + step, start.col + step});
    return matrix.local()(at.row, at.col);
  });
  return result;
}

}  // namespace cyclic
