#pragma once

// Sparse matrices and vectors, to and from CombBLAS's. CombBLAS neither starts nor ends MPI, but
// its grids must die before MPI_Finalize.
#include <tuple>

/// @cond
namespace combblas {
using std::make_tuple;  // Without it, PruneI() of CombBLAS 1.6.2 does not compile.
}
/// @endcond

#include <CombBLAS.h>

// It leaves macros behind, whose names we and Elemental use for other things.
#undef Abs
#undef Error
#undef Max
#undef Min

#include <cmath>
#include <limits>
#include <memory>
#include <vector>

#include "crosscheck/combblas_layout.hpp"
#include "cyclic/dense/view.hpp"
#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/reduce.hpp"
#include "cyclic/sparse/dist_sparse_matrix.hpp"

namespace cyclic::crosscheck {

/// How CombBLAS's matrices and vectors share a grid.
using CombblasGrid = std::shared_ptr<combblas::CommGrid>;

/// CombBLAS's usual matrix: 64-bit indices, and tiles that are doubly compressed by columns.
template <class T>
using CombblasMatrix = combblas::SpParMat<Index, T, combblas::SpDCCols<Index, T>>;

/// The only grid that CombBLAS makes of `ranks` ranks: square and row-major. Local. Throws Error,
/// where CombBLAS would end the job, unless `ranks` is a square.
inline GridShape combblas_shape(int ranks) {
  const auto side = static_cast<int>(std::sqrt(ranks));
  require(side * side == ranks, "CombBLAS needs a square number of ranks (1, 4, 9, ...), not ",
          ranks);
  return {side, side, Order::RowMajor};
}

/// A CombBLAS grid of the same ranks, in the combblas_shape() whatever the shape of ours.
/// Collective, and slow beside a message. Throws as combblas_shape() does, on every rank.
inline CombblasGrid to_combblas(const Grid& grid) {
  const GridShape shape = combblas_shape(grid.size());
  return std::make_shared<combblas::CommGrid>(grid.comm(), shape.rows(), shape.cols());
}

/// A grid of ours with every rank in the same place. Collective, and slow beside a message.
inline Grid from_combblas(const CombblasGrid& grid) {
  return {grid->GetWorld(), {grid->GetGridRows(), grid->GetGridCols(), Order::RowMajor}};
}

namespace detail {

inline void require_same_ranks(const Grid& ours, const CombblasGrid& theirs) {
  require(mpi::same_ranks(ours.comm(), theirs->GetWorld()),
          "our grid and CombBLAS's have different ranks, or number them differently");
}

// CombBLAS would write out of bounds for a bad index, and counts its exchange in ints.
template <class T>
void require_suits_combblas(Size size, const std::vector<Triplet<T>>& triplets,
                            const CombblasGrid& grid) {
  mpi::require_same_mode(grid->GetWorld());
  if (mpi::checked()) mpi::require_same(concat("a ", size, " matrix"), grid->GetWorld());
  std::vector<Index> arriving(grid->GetSize());
  mpi::fail_together(grid->GetWorld(), [&] {
    const Layout tiles = combblas_tiles(combblas_shape(grid->GetSize()), size);
    for (const Triplet<T>& entry : triplets) ++arriving[tiles.owner({entry.row, entry.col})];
  });
  mpi::all_reduce(std::span(arriving), std::plus{}, grid->GetWorld());
  const Index most = std::max(std::ranges::max(arriving),
                              mpi::all_reduce(std::ssize(triplets), mpi::Max{}, grid->GetWorld()));
  require(most < std::numeric_limits<int>::max(), "CombBLAS cannot send or receive ", most,
          " entries on one rank");
}

}  // namespace detail

// [assemble]
/// CombBLAS's own assembly of every rank's `triplets`; repeats are summed. Collective. Throws Error
/// on every rank for a bad size, an entry outside the matrix, or 2^31 - 1 entries on one rank.
template <class T>
CombblasMatrix<T> to_combblas(Size size, const std::vector<Triplet<T>>& triplets,
                              const CombblasGrid& grid) {
  detail::require_suits_combblas(size, triplets, grid);
  CombblasMatrix<T> matrix(grid);
  std::vector<std::vector<std::tuple<Index, Index, T>>> parcels(grid->GetSize());
  for (const auto& [row, col, value] : triplets) {
    LocalIndex at;  // From the tile's own corner.
    const int owner = matrix.Owner(size.rows, size.cols, row, col, at.row, at.col);
    parcels[owner].emplace_back(at.row, at.col, value);
  }
  matrix.FreeMemory();  // SparseCommon() replaces the tile without freeing it.
  matrix.SparseCommon(parcels, Index{std::ssize(triplets)}, size.rows, size.cols, std::plus<T>());
  return matrix;
}
// [/assemble]

/// A copy of a matrix in any partition. Collective: each entry travels at most once. Throws as
/// above, and if the grids' ranks differ.
template <SparseScalar T>
CombblasMatrix<T> to_combblas(const DistSparseMatrix<T>& matrix, const CombblasGrid& grid) {
  detail::require_same_ranks(matrix.grid(), grid);
  return to_combblas(matrix.size(), matrix.local().triplets(), grid);
}

/// Which rank would hold each position of a CombBLAS matrix. Collective, since CombBLAS finds the
/// size by adding up those of the tiles: two small reductions.
template <class Integer, class T, class Tile>
Layout layout_of(const combblas::SpParMat<Integer, T, Tile>& matrix) {
  return combblas_tiles(combblas_shape(matrix.getcommgrid()->GetSize()),
                        {matrix.getnrow(), matrix.getncol()});
}

/// The caller's tile with global indices, by column and then row. Collective, as layout_of() is.
/// `matrix` does not change, but CombBLAS has no way to walk a const one.
template <class Integer, class T, class Tile>
std::vector<Triplet<T>> triplets_of(combblas::SpParMat<Integer, T, Tile>& matrix) {
  const Layout tiles = layout_of(matrix);
  const int rank = matrix.getcommgrid()->GetRank();
  const GlobalIndex corner{tiles.held_rows(rank).begin, tiles.held_cols(rank).begin};
  Tile& tile = matrix.seq();
  std::vector<Triplet<T>> triplets;
  for (auto col = tile.begcol(); col != tile.endcol(); ++col) {
    for (auto entry = tile.begnz(col); entry != tile.endnz(col); ++entry) {
      triplets.push_back({corner.row + entry.rowid(), corner.col + col.colid(), entry.value()});
    }
  }
  return triplets;
}

/// A copy on a grid of any shape. Collective: one assembly of a DistSparseMatrix. Throws Error on
/// every rank if the grids' ranks differ.
template <class Integer, SparseScalar T, class Tile>
DistSparseMatrix<T> from_combblas(combblas::SpParMat<Integer, T, Tile>& matrix, const Grid& grid,
                                  Partition partition = Partition::BlockRows) {
  detail::require_same_ranks(grid, matrix.getcommgrid());
  const Size size = layout_of(matrix).size();
  return {grid, size, triplets_of(matrix), partition};
}

/// A CombBLAS vector as one read-only column, until it is resized or dies. Local, and copies
/// nothing. Throws Error on every rank unless `grid` has every rank where CombBLAS has it.
template <class Integer, class T>
DistView<const T> view_of(const combblas::FullyDistVec<Integer, T>& vector, const Grid& grid) {
  detail::require_same_ranks(grid, vector.getcommgrid());
  return {grid, combblas_vector(combblas_shape(grid.size()), vector.TotalLength()),
          vector.GetLocArr(), std::max<Index>(1, vector.LocArrSize())};
}

/// The same, to write.
template <class Integer, class T>
DistView<T> view_of(combblas::FullyDistVec<Integer, T>& vector, const Grid& grid) {
  const DistView<const T> view = view_of(std::as_const(vector), grid);
  // CombBLAS hands out its array only as const.
  return {grid, view.layout(), const_cast<T*>(vector.GetLocArr()), view.leading_dimension()};
}

}  // namespace cyclic::crosscheck
