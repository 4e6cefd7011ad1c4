#pragma once

// Grids and layouts, to and from Elemental's. Start MPI first and then make an El::Environment:
// Elemental ends MPI only if it was the one to start it.
#include <El-lite.hpp>
#include <algorithm>
#include <array>

#include "cyclic/layout/error.hpp"
#include "cyclic/layout/layout.hpp"
#include "cyclic/mpi/comm.hpp"
#include "cyclic/mpi/grid.hpp"

namespace cyclic::crosscheck {

namespace detail {

// In the order of cyclic::Dist.
inline constexpr std::array elemental_dists{El::MC, El::MR,   El::VC,  El::VR,
                                            El::MD, El::STAR, El::CIRC};

}  // namespace detail

/// Elemental's constant of the same name. Local.
constexpr El::Dist to_elemental(Dist dist) {
  return detail::elemental_dists.at(static_cast<std::size_t>(dist));
}

/// Our constant of the same name. Local.
constexpr Dist from_elemental(El::Dist dist) {
  const auto& dists = detail::elemental_dists;
  return static_cast<Dist>(std::ranges::find(dists, dist) - dists.begin());
}

/// The sides and the order of an Elemental grid. Local. Throws Error on every rank if the grid has
/// viewers, which are ranks of its communicator that have no place in it.
inline GridShape shape_of(const El::Grid& grid) {
  const int ranks = mpi::size(grid.ViewingComm().comm);
  require(grid.Size() == ranks, "an Elemental grid of ", grid.Size(), " of its communicator's ",
          ranks, " ranks cannot be converted; make it on a communicator of its own");
  return {grid.Height(), grid.Width(),
          grid.Order() == El::COLUMN_MAJOR ? Order::ColumnMajor : Order::RowMajor};
}

/// An Elemental grid with every rank in the same place. It must outlive the matrices on it.
/// Collective, and slow beside a message: convert a grid once.
inline El::Grid to_elemental(const Grid& grid) {
  require(El::Initialized(), "make an El::Environment before any Elemental grid");
  const bool by_columns = grid.shape().order() == Order::ColumnMajor;
  return El::Grid(grid.comm(), grid.shape().rows(), by_columns ? El::COLUMN_MAJOR : El::ROW_MAJOR);
}

/// A grid of ours with every rank in the same place. Collective, and slow beside a message. Throws
/// as shape_of() does.
inline Grid from_elemental(const El::Grid& grid) { return {grid.Comm().comm, shape_of(grid)}; }

/// Throws Error on every rank unless the two grids have every rank in the same place. Local.
inline void require_same_places(const Grid& ours, const El::Grid& theirs) {
  require(ours.shape() == shape_of(theirs), "our grid is ", ours.shape(), ", but Elemental's is ",
          shape_of(theirs));
  require(mpi::same_ranks(ours.comm(), theirs.Comm().comm),
          "our grid and Elemental's have different ranks, or number them differently");
}

/// Where the elements of an Elemental matrix live, be it element-cyclic or block-cyclic. Local.
/// Throws as shape_of() does.
template <class T>
Layout layout_of(const El::AbstractDistMatrix<T>& matrix) {
  const auto axis = [](El::Dist dist, int align, Index block, Index cut) {
    Axis dealt = blocked(from_elemental(dist), block, align);
    dealt.cut = cut;
    return dealt;
  };
  // Elemental's "Col" says how a column is spread out, so it is about the row indices.
  return {shape_of(matrix.Grid()),
          {matrix.Height(), matrix.Width()},
          {axis(matrix.ColDist(), matrix.ColAlign(), matrix.BlockHeight(), matrix.ColCut()),
           axis(matrix.RowDist(), matrix.RowAlign(), matrix.BlockWidth(), matrix.RowCut()),
           matrix.Root()}};
}

}  // namespace cyclic::crosscheck
