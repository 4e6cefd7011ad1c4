#pragma once

#include <mpi.h>

namespace cyclic::mpi {

/// Whether collective functions spend one more reduction to catch ranks that disagree on their
/// arguments. It starts on if the environment has `CYCLIC_CHECKED=1`. Local.
bool checked();

/// Turns the checked mode on or off. Local, but give every rank the same setting.
void set_checked(bool on);

/// Checks that all ranks of `comm` have the same checked() and may_block(), since ranks that differ
/// would call different collectives, and hang. Every collective function of the library calls it.
///
/// Collective the first time for a communicator: one small reduction. After that, and for its
/// duplicates, one lookup of an attribute.
/// @param comm an intracommunicator.
/// @throws Error on every rank if the settings differ.
void require_same_mode(MPI_Comm comm);

namespace detail {
// Spares `child`, whose ranks all belong to `parent`, a check that `parent` has already passed.
void inherit_mode_check(MPI_Comm parent, MPI_Comm child);
}  // namespace detail

}  // namespace cyclic::mpi
