#include "check/check.hpp"

#include <numeric>

#include "cyclic/mpi/comm.hpp"
#include "task.hpp"

namespace cyclic::check {
namespace {

// The members of `team` in its own order, by their ranks in `comm`.
std::vector<int> members_of(MPI_Comm team, MPI_Comm comm) {
  std::vector<int> ranks(mpi::size(team));
  std::ranges::iota(ranks, 0);
  MPI_Group part = MPI_GROUP_NULL;
  MPI_Group whole = MPI_GROUP_NULL;
  MPI_Comm_group(team, &part);
  MPI_Comm_group(comm, &whole);
  std::vector<int> members(ranks.size());
  MPI_Group_translate_ranks(part, mpi::size(team), ranks.data(), whole, members.data());
  MPI_Group_free(&part);
  MPI_Group_free(&whole);
  return members;
}

std::vector<int> patch_of(int rank, int height, int width, const GridShape& grid) {
  const GridPosition me = grid.position_of(rank);
  std::vector<int> members;
  for (int vc_rank = 0; vc_rank < grid.size(); ++vc_rank) {
    const GridPosition at = grid.position_of_vc(vc_rank);
    if (at.row / height == me.row / height && at.col / width == me.col / width) {
      members.push_back(grid.rank_at(at));
    }
  }
  return members;
}

}  // namespace

Trial make_trial(Choices& choose) {
  const GridShape grid = choose.grid();
  const Shape shape{grid.rows(), grid.cols(), grid.order() == Order::RowMajor};
  const int height = choose.number("height", 1, 3);
  const int width = choose.number("width", 1, 3);

  return [=](Run& run) {
    MPI_Comm team = run.call([&] { return make_team(height, width, shape, run.comm()); });
    if (team == MPI_COMM_NULL || team == MPI_COMM_SELF || team == MPI_COMM_WORLD ||
        team == run.comm()) {
      run.fail(concat("Rank ", run.rank(), " should return a new communicator, but returns ",
                      team == MPI_COMM_NULL ? "MPI_COMM_NULL." : "one that existed before."));
      return;
    }
    run.expect_values("the team (as ranks of comm)", patch_of(run.rank(), height, width, grid),
                      members_of(team, run.comm()));
    MPI_Comm_free(&team);
  };
}

}  // namespace cyclic::check
