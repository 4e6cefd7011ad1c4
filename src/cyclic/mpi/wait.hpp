#pragma once

#include <mpi.h>

#include <functional>
#include <span>

#include "cyclic/mpi/mpi_error.hpp"

namespace cyclic::mpi {

/// Calls `done` until it returns true, and now and then offers the core to other processes.
///
/// MPICH spins while it waits. With more ranks than cores, the spinning rank keeps the one that it
/// waits for off the core for a whole time slice. All of the library's waiting goes through here.
void poll_until(const std::function<bool()>& done);

/// `MPI_Waitall` by way of poll_until(). The requests come back null.
void wait_all(std::span<MPI_Request> requests);

/// `MPI_Wait` by way of poll_until(). The request comes back null.
void wait(MPI_Request& request);

/// Whether the thin wrappers call MPI's blocking functions, which for short messages take half the
/// time. They do unless the checked mode is on, or all ranks share one machine that has fewer cores
/// than ranks. Every rank finds the same answer, as it must: a blocking collective does not match a
/// nonblocking one. Local.
bool may_block();

/// Replaces what may_block() has found out about the cores. Local, but give every rank the same
/// setting. A program that joins several `MPI_COMM_WORLD`s must call it, since they may differ.
void set_may_block(bool allowed);

/// Makes one MPI call and returns when it is complete: by `blocking` if may_block(), and otherwise
/// by `nonblocking` and wait(). As in `complete(MPI_Barrier, MPI_Ibarrier, comm)`.
template <class Blocking, class Nonblocking, class... Arguments>
void complete(Blocking blocking, Nonblocking nonblocking, Arguments... arguments) {
  if (may_block()) {
    check_mpi(blocking(arguments...));
    return;
  }
  MPI_Request request = MPI_REQUEST_NULL;
  check_mpi(nonblocking(arguments..., &request));
  wait(request);
}

}  // namespace cyclic::mpi
