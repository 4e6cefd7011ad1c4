// This chapter's grid and the library's, against what Elemental once answered.
#include "cyclic/layout/error.hpp"
#include "cyclic/mpi/comm.hpp"
#include "from_scratch.hpp"
#include "harness/replay.hpp"

namespace cyclic::test {
namespace {

from_scratch::Shape plain(const GridShape& shape) {
  return {shape.rows(), shape.cols(), shape.order() == Order::RowMajor};
}

void place(Question& question) {
  const from_scratch::Shape shape = plain(question.grid.shape());
  const from_scratch::Position me = position_of(question.grid.rank(), shape);
  question.expect({1.0 * me.row, 1.0 * me.col, 1.0 * diagonal_of(me, shape)});
}

void members(Question& question) {
  const Grid& grid = question.grid;
  from_scratch::Grid ours = make_grid(grid.comm(), plain(grid.shape()));
  const std::string name = question.word();
  for (const auto& [dist, direct] :
       {std::pair{MC, ours.mc}, {MR, ours.mr}, {VC, ours.vc}, {VR, ours.vr}, {MD, ours.md}}) {
    if (concat(dist) != name) continue;
    for (MPI_Comm comm : {direct, grid.comm(dist)}) {
      const double me = grid.rank();
      std::vector<double> all(mpi::size(comm));
      MPI_Allgather(&me, 1, MPI_DOUBLE, all.data(), 1, MPI_DOUBLE, comm);
      question.expect(all);
    }
  }
  free_grid(ours);
}

}  // namespace

TEST_CASE("places and communicators are those recorded from Elemental", "[elemental]") {
  replay("01-ranks-grids", "elemental", {{"place", place}, {"members", members}});
}

}  // namespace cyclic::test
