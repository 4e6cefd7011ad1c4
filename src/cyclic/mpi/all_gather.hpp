#pragma once

#include <mpi.h>

#include <numeric>
#include <vector>

#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/comm.hpp"
#include "cyclic/mpi/datatype.hpp"
#include "cyclic/mpi/large.hpp"
#include "cyclic/mpi/wait.hpp"

namespace cyclic::mpi {

/// Every rank's vector, joined in rank order. They may have any lengths, and may be empty.
/// Collective: one all-gather of the lengths and one of the values. Throws Error on every rank if
/// the result does not fit in some rank's memory; from 8 MiB on, that takes one small reduction.
template <class T>
std::vector<T> all_gather(const std::vector<T>& mine, MPI_Comm comm) {
  require_same_mode(comm);
  const Index count = std::ssize(mine);
  std::vector<Index> counts(size(comm));
  complete(MPI_Allgather, MPI_Iallgather, &count, 1, MPI_INT64_T, counts.data(), 1, MPI_INT64_T,
           comm);

  std::vector<Index> starts(counts.size());
  std::exclusive_scan(counts.begin(), counts.end(), starts.begin(), Index{0});
  const Index total = starts.back() + counts.back();
  std::vector<T> all;
  detail::allocate_together(comm, total, sizeof(T), [&] { all.resize(total); });
  if (!all.empty()) all_gather_v(mine.data(), all.data(), {counts, starts}, datatype_of<T>(), comm);
  return all;
}

}  // namespace cyclic::mpi
