// Every grid of the ranks that it is started on, made by this chapter's code and by Elemental.
#include "crosscheck/elemental_layout.hpp"
#include "from_scratch.hpp"
#include "launch/verdict.hpp"

using namespace cyclic;

namespace {

// [grid]
from_scratch::Grid ask(const El::Grid& grid) {
  return {.me = {grid.Row(), grid.Col()},
          .mc = grid.MCComm().comm,
          .mr = grid.MRComm().comm,
          .vc = grid.VCComm().comm,
          .vr = grid.VRComm().comm,
          .md = grid.MDComm().comm};
}

El::Grid make_grid(MPI_Comm comm, from_scratch::Shape shape) {
  // The width follows from the height.
  return El::Grid(comm, shape.rows, shape.row_major ? El::ROW_MAJOR : El::COLUMN_MAJOR);
}
// [/grid]

// The world ranks of a communicator's members, in its own order.
std::vector<int> members(MPI_Comm comm) {
  const int me = mpi::rank(MPI_COMM_WORLD);
  std::vector<int> all(mpi::size(comm));
  MPI_Allgather(&me, 1, MPI_INT, all.data(), 1, MPI_INT, comm);
  return all;
}

}  // namespace

int main(int argc, char** argv) {
  Verdict verdict(argc, argv);
  const El::Environment elemental;

  for (const GridShape& sides : all_grid_shapes(mpi::size(MPI_COMM_WORLD))) {
    const from_scratch::Shape shape{sides.rows(), sides.cols(), sides.order() == Order::RowMajor};
    from_scratch::Grid ours = from_scratch::make_grid(MPI_COMM_WORLD, shape);
    const El::Grid grid = ::make_grid(MPI_COMM_WORLD, shape);
    const from_scratch::Grid theirs = ask(grid);

    verdict.same(concat("my row, ", sides), ours.me.row, theirs.me.row);
    verdict.same(concat("my column, ", sides), ours.me.col, theirs.me.col);
    verdict.same(concat("my diagonal, ", sides), diagonal_of(ours.me, shape), grid.Diag());
    verdict.same(concat("MC, ", sides), members(ours.mc), members(theirs.mc));
    verdict.same(concat("MR, ", sides), members(ours.mr), members(theirs.mr));
    verdict.same(concat("VC, ", sides), members(ours.vc), members(theirs.vc));
    verdict.same(concat("VR, ", sides), members(ours.vr), members(theirs.vr));
    verdict.same(concat("MD, ", sides), members(ours.md), members(theirs.md));
    verdict.same(concat("the whole grid, ", sides), members(MPI_COMM_WORLD),
                 members(grid.Comm().comm));
    free_grid(ours);
  }
  for (int ranks = 1; ranks <= 100; ++ranks) {
    verdict.same(concat("the default height for ", ranks, " ranks"),
                 default_grid_shape(ranks).rows(), El::Grid::DefaultHeight(ranks));
  }
  return verdict.finish();
}
