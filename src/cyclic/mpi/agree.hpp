#pragma once

#include <mpi.h>

#include <functional>
#include <string>

#include "cyclic/layout/error.hpp"
#include "cyclic/layout/index.hpp"
#include "cyclic/mpi/checked_mode.hpp"

namespace cyclic::mpi {

/// `root`'s text, on every rank. Collective: two broadcasts.
std::string broadcast_text(std::string text, int root, MPI_Comm comm);

/// Throws the same Error on every rank unless all give the same `arguments`; its text quotes two
/// that differ. Collective: one small reduction when they agree.
void require_same(const std::string& arguments, MPI_Comm comm);

/// Runs `local_work`, which must not communicate. If that throws on any rank, every rank throws an
/// Error with the text from the lowest such rank. Collective: one small reduction when none does.
void fail_together(MPI_Comm comm, const std::function<void()>& local_work);

/// require_same() and fail_together() in a single reduction. A disagreement on `arguments` is
/// reported in preference to what `local_work` threw, since it is the likely cause. Collective.
void fail_together(MPI_Comm comm, const std::string& arguments,
                   const std::function<void()>& local_work);

namespace detail {

// What the functions above throw. All ranks throw it from the same call, so they stay synchronized.
class CollectiveError : public Error {
 public:
  using Error::Error;
};

// From this size on, one reduction costs under 1% of the first write to the memory.
inline constexpr Index large_allocation_bytes = Index{8} << 20;

// Whether the ranks agree on the outcome of allocating at most `element_count` elements on each.
inline bool needs_agreement(Index element_count, Index element_size) {
  return checked() || element_count >= large_allocation_bytes / element_size;
}

// Runs `allocate` as fail_together() does if needs_agreement(), and otherwise only locally. Every
// rank must give the same `element_count`.
template <class Allocate>
void allocate_together(MPI_Comm comm, Index element_count, Index element_size, Allocate allocate) {
  needs_agreement(element_count, element_size) ? fail_together(comm, allocate) : allocate();
}

// The text of the exception that is being handled, as `failed_rank` reports it to the others.
std::string describe_current_exception(int failed_rank);

}  // namespace detail
}  // namespace cyclic::mpi
