#pragma once

#include <mpi.h>

#include <optional>

#include "cyclic/mpi/owned.hpp"

namespace cyclic::mpi {

/// An owned communicator. Freeing one is collective in MPI's terms, so let it die on every rank.
using Comm = Owned<MPI_Comm, MPI_Comm_free>;

/// The caller's rank in `comm`. Local.
int rank(MPI_Comm comm);

/// The number of ranks in `comm`. Local.
int size(MPI_Comm comm);

/// The same ranks in a communicator whose messages cannot mix with those of `comm`. Collective.
/// Throws Error on every rank if MPI has no communicator left.
Comm duplicate(MPI_Comm comm);

/// The ranks that give the same `colour` (at least 0), ordered by `key`. Collective, and slow
/// beside a message: make communicators once. Throws as duplicate() does.
Comm split(MPI_Comm comm, int colour, int key);

/// Whether both have the same processes in the same order. Local.
bool same_ranks(MPI_Comm first, MPI_Comm second);

namespace detail {

// A duplicate on which MPI returns its errors, so that check_mpi() can throw them. Collective.
Comm duplicate_for_library(MPI_Comm comm);

// The participating ranks of the caller's node, or none if the caller is not one. Collective.
std::optional<Comm> split_by_node(MPI_Comm comm, bool participates);

}  // namespace detail
}  // namespace cyclic::mpi
