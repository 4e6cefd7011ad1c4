#pragma once

#include <mpi.h>

#include <memory>

#include "cyclic/layout/dist.hpp"
#include "cyclic/mpi/call_monitor.hpp"
#include "cyclic/mpi/channels.hpp"

namespace cyclic {

/// The ranks of a communicator, arranged as a grid, with a communicator for each way to cut it.
///
/// A Grid is a shared handle: copies are cheap, and matrices keep theirs alive. It does not need
/// the communicator that it was made from afterwards, and may outlive `MPI_Finalize`. Only the
/// constructors are collective.
///
/// Grids of the same shape on the same ranks share their communicators, as copies do. The exception
/// is `MPI_THREAD_MULTIPLE`: there each constructor makes its own, so that threads can use them.
class Grid {
 public:
  /// A grid of the default_grid_shape(). Collective, as below.
  explicit Grid(MPI_Comm comm = MPI_COMM_WORLD);

  /// Collective: a few small reductions, then six communicators and the channels() unless an equal
  /// grid is alive. Throws Error on every rank if the ranks give different shapes, if the shape has
  /// not as many positions as `comm` has ranks, or if MPI has no communicator left. Also throws if
  /// MPI is not running, or `comm` is null or an intercommunicator.
  Grid(MPI_Comm comm, GridShape shape);

  /// The sides and the order.
  [[nodiscard]] const GridShape& shape() const { return shape_; }
  /// The number of ranks.
  [[nodiscard]] int size() const { return shape_.size(); }
  /// The caller's rank in comm(), the same as in the communicator that the grid was made from.
  [[nodiscard]] int rank() const { return rank_; }
  /// Where the caller sits.
  [[nodiscard]] GridPosition position() const { return shape_.position_of(rank_); }

  /// The grid's communicator. It is the caller's to use: the library sends no messages on it.
  [[nodiscard]] MPI_Comm comm() const;

  /// The ranks that share out an axis with the caller, each with its part as its rank: the caller's
  /// grid column for MC, its grid row for MR, its diagonal for MD, all ranks for VC and VR, and the
  /// caller alone for STAR and CIRC.
  [[nodiscard]] MPI_Comm comm(Dist dist) const;

  /// A duplicate of comm() that is kept for the library's own messages.
  [[nodiscard]] MPI_Comm private_comm() const;

  /// The library's own ways through shared memory to the other ranks of the caller's node.
  [[nodiscard]] const mpi::Channels& channels() const;

  /// The library's own record of the collective calls on this grid.
  [[nodiscard]] mpi::detail::CallMonitor& get_monitor() const;

 private:
  struct State;

  static std::shared_ptr<State> find_or_create_state(MPI_Comm comm, const GridShape& shape);

  GridShape shape_;
  int rank_;
  std::shared_ptr<State> state_;
};

}  // namespace cyclic
