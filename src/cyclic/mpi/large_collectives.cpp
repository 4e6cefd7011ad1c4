#include <algorithm>

#include "cyclic/layout/error.hpp"
#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/comm.hpp"
#include "cyclic/mpi/extent.hpp"
#include "cyclic/mpi/large.hpp"
#include "cyclic/mpi/large_mpi3.hpp"
#include "cyclic/mpi/wait.hpp"

namespace cyclic::mpi {
namespace {

void require_count(Index count) {
  require(count >= 0, "a count cannot be negative, but it is ", count);
}

void require_parts(Parts parts, MPI_Comm comm) {
  const int ranks = size(comm);
  require(std::ssize(parts.counts) == ranks && std::ssize(parts.displacements) == ranks, ranks,
          " ranks need as many counts and displacements, but there are ", parts.counts.size(),
          " and ", parts.displacements.size());
  for (const Index count : parts.counts) require_count(count);
}

void require_root(int root, MPI_Comm comm) {
  require(0 <= root && root < size(comm), "there is no root ", root, " among ", size(comm),
          " ranks");
}

template <class Checks>
void check(MPI_Comm comm, const Checks& local_checks) {
  require_same_mode(comm);
  if (checked()) {
    fail_together(comm, local_checks);
  } else {
    local_checks();
  }
}

void check_rooted(Index count, Parts parts, int root, MPI_Comm comm) {
  require_same_mode(comm);
  if (checked()) require_same(concat("root ", root), comm);
  check(comm, [&] {
    require_root(root, comm);
    require_count(count);
    if (rank(comm) != root) return;
    require_parts(parts, comm);
    require(parts.counts[root] == count, "the root has ", count, " items, but its part has ",
            parts.counts[root]);
  });
}

#if MPI_VERSION >= 4
bool has_large_counts() { return count_limit() == native_count_limit; }

// MPI's integers may go by other names, but they are these.
static_assert(sizeof(MPI_Count) == sizeof(Index) && sizeof(MPI_Aint) == sizeof(Index));
const MPI_Count* counts(Parts parts) {
  return reinterpret_cast<const MPI_Count*>(parts.counts.data());
}
const MPI_Aint* displacements(Parts parts) {
  return reinterpret_cast<const MPI_Aint*>(parts.displacements.data());
}
#endif

}  // namespace

void broadcast(void* data, Index count, MPI_Datatype type, int root, MPI_Comm comm) {
  require_same_mode(comm);
  if (checked()) require_same(concat(count * size_of(type), " bytes from root ", root), comm);
  require_root(root, comm);
  require_count(count);
#if MPI_VERSION >= 4
  if (has_large_counts()) {
    complete(MPI_Bcast_c, MPI_Ibcast_c, data, count, type, root, comm);
    return;
  }
#endif
  const IntCount items(count, type);
  complete(MPI_Bcast, MPI_Ibcast, data, items.count(), items.type(), root, comm);
}

void gather_v(const void* mine, Index count, void* all, Parts parts, MPI_Datatype type, int root,
              MPI_Comm comm) {
  check_rooted(count, parts, root, comm);
#if MPI_VERSION >= 4
  if (has_large_counts()) {
    complete(MPI_Gatherv_c, MPI_Igatherv_c, mine, count, type, all, counts(parts),
             displacements(parts), type, root, comm);
    return;
  }
#endif
  detail::gather_on_mpi3(mine, count, all, parts, type, root, comm);
}

void scatter_v(const void* all, Parts parts, void* mine, Index count, MPI_Datatype type, int root,
               MPI_Comm comm) {
  check_rooted(count, parts, root, comm);
#if MPI_VERSION >= 4
  if (has_large_counts()) {
    complete(MPI_Scatterv_c, MPI_Iscatterv_c, all, counts(parts), displacements(parts), type, mine,
             count, type, root, comm);
    return;
  }
#endif
  detail::scatter_on_mpi3(all, parts, mine, count, type, root, comm);
}

void all_gather_v(const void* mine, void* all, Parts parts, MPI_Datatype type, MPI_Comm comm) {
  check(comm, [&] { require_parts(parts, comm); });
  if (checked()) {
    std::string sizes = "parts with these sizes in bytes:";
    for (const Index count : parts.counts) sizes += concat(' ', count * size_of(type));
    require_same(sizes, comm);
  }
#if MPI_VERSION >= 4
  if (has_large_counts()) {
    complete(MPI_Allgatherv_c, MPI_Iallgatherv_c, mine, parts.counts[rank(comm)], type, all,
             counts(parts), displacements(parts), type, comm);
    return;
  }
#endif
  detail::all_gather_on_mpi3(mine, all, parts, type, comm);
}

void all_to_all_v(const void* outgoing, Parts send_parts, void* incoming, Parts receive_parts,
                  MPI_Datatype type, MPI_Comm comm) {
  check(comm, [&] {
    require_parts(send_parts, comm);
    require_parts(receive_parts, comm);
  });
  // An empty buffer may start where the other does, and Open MPI takes that for a call in place.
  if (outgoing == incoming) {
    const auto is_zero = [](Index count) { return count == 0; };
    if (std::ranges::all_of(send_parts.counts, is_zero)) outgoing = nullptr;
    if (std::ranges::all_of(receive_parts.counts, is_zero)) incoming = nullptr;
  }
#if MPI_VERSION >= 4
  if (has_large_counts()) {
    complete(MPI_Alltoallv_c, MPI_Ialltoallv_c, outgoing, counts(send_parts),
             displacements(send_parts), type, incoming, counts(receive_parts),
             displacements(receive_parts), type, comm);
    return;
  }
#endif
  detail::all_to_all_on_mpi3(outgoing, send_parts, incoming, receive_parts, type, comm);
}

}  // namespace cyclic::mpi
