#pragma once

#include <optional>

#include "cyclic/dense/redistribute.hpp"
#include "cyclic/dense/view.hpp"

namespace cyclic {

/// The layout of a matrix that is whole on `root`, which alone needs to know its size. Collective:
/// one small broadcast. Throws Error on every rank if the grid has no such rank.
Layout layout_from_root(const Grid& grid, Size size_on_root, int root);

/// The layout of `matrix` once it is whole on `root`. Local, except for the checked mode. Throws
/// Error if the grid has no such rank.
Layout gathered_layout(const Placement& matrix, int root);

// [gather]
namespace detail {

// The caller's part of `matrix` in `layout`, as an ordinary matrix. Collective.
template <Distributed A>
Matrix<ScalarOf<A>> collect_local_part(const A& matrix, const Layout& layout) {
  const Grid& grid = matrix.grid();
  const Size local_size = layout.local_size(grid.rank());
  Matrix<ScalarOf<A>> part;
  grid.get_monitor().allocate(matrix.size().elements(), sizeof(ScalarOf<A>),
                              [&] { part.resize(local_size.rows, local_size.cols); });
  prefer_huge_pages(part.data(), part.size() * Index{sizeof(ScalarOf<A>)});
  // As bytes, since Eigen does not align an over-aligned element type as a view would require.
  redistribute_bytes(matrix, raw_source(matrix), {grid, layout},
                     {reinterpret_cast<std::byte*>(part.data()), sizeof(ScalarOf<A>), 1,
                      std::max<Index>(1, local_size.rows)});
  return part;
}

}  // namespace detail

/// The whole matrix on `root`, a rank of the grid's communicator; a 0x0 matrix on the others.
///
/// Collective. One copy of each element that `root` lacks travels. Throws Error on every rank if
/// the grid has no such rank, or the result does not fit in its memory. From 8 MiB on, that takes
/// one small reduction.
template <Distributed A>
Matrix<ScalarOf<A>> gather(const A& matrix, int root = 0) {
  return detail::collect_local_part(matrix, gathered_layout(matrix, root));
}
// [/gather]

/// The whole matrix on every rank. Collective: each rank receives the elements that it lacks.
/// Throws Error on every rank if the result does not fit in some rank's memory.
template <Distributed A>
Matrix<ScalarOf<A>> all_gather(const A& matrix) {
  return detail::collect_local_part(matrix, {matrix.grid().shape(), matrix.size(), {STAR, STAR}});
}

// [scatter]
/// Deals out the matrix that `root`, a rank of the grid's communicator, has in `whole`, which may
/// be any Eigen matrix or expression. On the other ranks `whole` is ignored, and may be empty.
///
/// Collective: a broadcast of the size, and then `root` sends each rank its part. Throws Error on
/// every rank for a bad root, a distribution that does not suit the grid and the size, or a lack of
/// memory on any rank.
template <class Whole>
DistMatrix<typename Whole::Scalar> scatter(const Eigen::MatrixBase<Whole>& whole, const Grid& grid,
                                           const Distribution& distribution = {}, int root = 0) {
  const Layout on_root = layout_from_root(grid, {whole.rows(), whole.cols()}, root);
  using T = typename Whole::Scalar;
  // A Ref points at column-major storage as it is, and evaluates anything else. It refuses
  // over-aligned elements, which are therefore copied.
  constexpr bool is_over_aligned = alignof(T) > alignof(std::max_align_t);
  std::optional<std::conditional_t<is_over_aligned, Matrix<T>, Eigen::Ref<const Matrix<T>>>> stored;
  grid.get_monitor().allocate(on_root.size().elements(), sizeof(T), [&] { stored.emplace(whole); });
  const Index leading_dimension = std::max<Index>({1, stored->rows(), stored->outerStride()});
  DistMatrix<T> result = detail::allocate_result<T>(grid, on_root.size(), distribution);
  redistribute_bytes(
      {grid, on_root},
      {reinterpret_cast<const std::byte*>(stored->data()), sizeof(T), 1, leading_dimension}, result,
      raw_local(result));
  return result;
}
// [/scatter]

}  // namespace cyclic
