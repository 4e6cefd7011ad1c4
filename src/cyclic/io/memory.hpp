#pragma once

#include <new>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "cyclic/layout/error.hpp"
#include "cyclic/layout/layout.hpp"
#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/comm.hpp"
#include "cyclic/mpi/grid.hpp"

namespace cyclic {

/// Refuses a dense matrix that cannot fit, before the operating system kills the job for trying.
///
/// Collective; for a matrix of 64 MiB or more, one small all-gather and one reduction. Throws an
/// Error that starts with `what`, on every rank, if the parts of the ranks on some machine add up
/// to more than its physical memory, or than the limit of their cgroup (a container's or a batch
/// job's). Also throws if the distribution does not suit the matrix.
void require_room(const Grid& grid, Size size, const Distribution& distribution, Index element_size,
                  const std::string& what);

namespace detail {

[[noreturn]] void throw_out_of_memory(std::string_view what, int rank);

// Returns the result of `allocate`, which must not communicate. If it throws on any rank, every
// rank throws the same Error, which for std::bad_alloc starts with `what`. Collective: one
// reduction.
template <class Allocate>
auto construct_together(MPI_Comm comm, std::string_view what, const Allocate& allocate) {
  std::optional<std::invoke_result_t<Allocate>> result;
  mpi::fail_together(comm, [&] {
    try {
      result.emplace(allocate());
    } catch (const std::bad_alloc&) {
      throw_out_of_memory(what, mpi::rank(comm));
    }
  });
  return std::move(*result);
}

}  // namespace detail
}  // namespace cyclic
