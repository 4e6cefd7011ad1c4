#include "cyclic/mpi/grid.hpp"

#include <algorithm>
#include <vector>

#include "cyclic/layout/error.hpp"
#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/comm.hpp"
#include "cyclic/mpi/mpi_error.hpp"
#include "cyclic/mpi/signed_messages.hpp"
#include "cyclic/mpi/wait.hpp"

namespace cyclic {
namespace {

MPI_Comm usable(MPI_Comm comm) {
  mpi::require_running();
  require(comm != MPI_COMM_NULL, "a grid cannot be made on MPI_COMM_NULL");
  int is_inter = 0;
  check_mpi(MPI_Comm_test_inter(comm, &is_inter));
  require(is_inter == 0, "a grid cannot be made on an intercommunicator");
  return comm;
}

// [communicators]
struct Communicators {
  Communicators(MPI_Comm comm, const GridShape& shape, GridPosition me)
      : mc(mpi::split(comm, me.col, me.row)),
        mr(mpi::split(comm, me.row, me.col)),
        vc(mpi::split(comm, 0, shape.vc_rank(me))),
        vr(mpi::split(comm, 0, shape.vr_rank(me))),
        md(mpi::split(comm, shape.diagonal_of(me), shape.md_rank(me))),
        for_library(mpi::detail::duplicate_for_library(comm)) {}

  mpi::Comm mc, mr, vc, vr, md, for_library;
};
// [/communicators]

bool allows_concurrent_threads() {
  int level = MPI_THREAD_SINGLE;
  check_mpi(MPI_Query_thread(&level));
  return level == MPI_THREAD_MULTIPLE;
}

bool is_true_on_all_ranks(bool condition, MPI_Comm comm) {
  int flag = condition ? 1 : 0;
  mpi::complete(MPI_Allreduce, MPI_Iallreduce, MPI_IN_PLACE, &flag, 1, MPI_INT, MPI_LAND, comm);
  return flag != 0;
}

}  // namespace

struct Grid::State {
  State(MPI_Comm comm, const GridShape& grid_shape)
      : shape(grid_shape), communicators(comm, shape, shape.position_of(mpi::rank(comm))) {}

  GridShape shape;
  Communicators communicators;
  bool shared_memory_enabled = mpi::detail::is_shared_memory_enabled();
  mpi::Channels channels{communicators.for_library.get()};
  mpi::detail::CallMonitor monitor{communicators.for_library.get(), channels};
  // Ranks that disagreed may have left messages, and MPICH then refuses to free the communicator.
  mpi::Cleanup drain{
      [comm = communicators.for_library.get()] { mpi::detail::discard_unmatched_messages(comm); }};
};

// MPICH has about 2,000 communicators to give, so equal grids share theirs.
std::shared_ptr<Grid::State> Grid::find_or_create_state(MPI_Comm comm, const GridShape& shape) {
  // After an aborted call, unmatched messages could reach the next communicator that gets the same
  // context. Such a state keeps its communicators until MPI_Finalize.
  const auto delete_unless_aborted = [](State* state) {
    if (!state->monitor.is_aborted()) delete state;
  };
  // Threads may use two grids at once, which takes separate communicators.
  const bool may_share = !allows_concurrent_threads();
  // For each shape and group of ranks, only the newest state. So all ranks find the same one.
  static std::vector<std::weak_ptr<State>> newest_states;
  const auto is_equal = [&](const std::weak_ptr<State>& entry) {
    const std::shared_ptr<State> state = entry.lock();
    return state && state->shape == shape &&
           mpi::same_ranks(state->communicators.for_library.get(), comm);
  };

  std::shared_ptr<State> state;
  if (may_share) {
    const auto found = std::ranges::find_if(newest_states, is_equal);
    if (found != newest_states.end()) state = found->lock();
  }
  const bool is_reusable = state && !state->monitor.is_aborted() &&
                           state->shared_memory_enabled == mpi::detail::is_shared_memory_enabled();
  if (is_true_on_all_ranks(is_reusable, comm)) return state;

  state = {new State(comm, shape), delete_unless_aborted};
  if (may_share) {
    std::erase_if(newest_states,
                  [&](const auto& entry) { return entry.expired() || is_equal(entry); });
    newest_states.push_back(state);
  }
  return state;
}

Grid::Grid(MPI_Comm comm) : Grid(comm, default_grid_shape(mpi::size(usable(comm)))) {}

Grid::Grid(MPI_Comm comm, GridShape shape) : shape_(shape), rank_(mpi::rank(usable(comm))) {
  // Beside six new communicators these checks are cheap, so they do not wait for the checked mode.
  mpi::require_same_mode(comm);
  mpi::require_same(concat("a ", shape, " grid"), comm);
  require(shape.size() == mpi::size(comm), "a ", shape, " grid needs ", shape.size(),
          " ranks, but the communicator has ", mpi::size(comm));
  state_ = find_or_create_state(comm, shape);
}

MPI_Comm Grid::comm() const { return comm(shape_.order() == Order::ColumnMajor ? VC : VR); }

MPI_Comm Grid::comm(Dist dist) const {
  const Communicators& communicators = state_->communicators;
  switch (dist) {
    case MC: return communicators.mc.get();
    case MR: return communicators.mr.get();
    case VC: return communicators.vc.get();
    case VR: return communicators.vr.get();
    case MD: return communicators.md.get();
    default: return MPI_COMM_SELF;
  }
}

MPI_Comm Grid::private_comm() const { return state_->communicators.for_library.get(); }

const mpi::Channels& Grid::channels() const { return state_->channels; }

mpi::detail::CallMonitor& Grid::get_monitor() const { return state_->monitor; }

}  // namespace cyclic
