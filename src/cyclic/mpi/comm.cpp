#include "cyclic/mpi/comm.hpp"

#include "cyclic/mpi/checked_mode.hpp"
#include "cyclic/mpi/mpi_error.hpp"

namespace cyclic::mpi {
namespace {

// Returns the communicator that `create(&child)` derives from `parent`, which may be null. An MPI
// has few communicators to give, and running out must throw, whatever the parent's error handler.
template <class Create>
MPI_Comm create_comm(MPI_Comm parent, Create create) {
  MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
  check_mpi(MPI_Comm_get_errhandler(parent, &handler));
  const Owned<MPI_Errhandler, MPI_Errhandler_free> handler_owner(handler);
  check_mpi(MPI_Comm_set_errhandler(parent, MPI_ERRORS_RETURN));
  MPI_Comm child = MPI_COMM_NULL;
  const int code = create(&child);
  check_mpi(MPI_Comm_set_errhandler(parent, handler));
  check_mpi(code);
  if (child == MPI_COMM_NULL) return child;
  check_mpi(MPI_Comm_set_errhandler(child, handler));
  detail::inherit_mode_check(parent, child);
  return child;
}

}  // namespace

int rank(MPI_Comm comm) {
  int result = 0;
  check_mpi(MPI_Comm_rank(comm, &result));
  return result;
}

int size(MPI_Comm comm) {
  int result = 0;
  check_mpi(MPI_Comm_size(comm, &result));
  return result;
}

Comm duplicate(MPI_Comm comm) {
  return Comm(create_comm(comm, [&](MPI_Comm* child) { return MPI_Comm_dup(comm, child); }));
}

Comm detail::duplicate_for_library(MPI_Comm comm) {
  Comm result = duplicate(comm);
  check_mpi(MPI_Comm_set_errhandler(result.get(), MPI_ERRORS_RETURN));
  return result;
}

Comm split(MPI_Comm comm, int colour, int key) {
  return Comm(
      create_comm(comm, [&](MPI_Comm* child) { return MPI_Comm_split(comm, colour, key, child); }));
}

std::optional<Comm> detail::split_by_node(MPI_Comm comm, bool participates) {
  MPI_Comm node = create_comm(comm, [&](MPI_Comm* child) {
    return MPI_Comm_split_type(comm, participates ? MPI_COMM_TYPE_SHARED : MPI_UNDEFINED,
                               rank(comm), MPI_INFO_NULL, child);
  });
  if (node == MPI_COMM_NULL) return std::nullopt;
  return Comm(node);
}

bool same_ranks(MPI_Comm first, MPI_Comm second) {
  int relation = MPI_UNEQUAL;
  check_mpi(MPI_Comm_compare(first, second, &relation));
  return relation == MPI_IDENT || relation == MPI_CONGRUENT;
}

}  // namespace cyclic::mpi
