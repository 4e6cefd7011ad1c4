#pragma once

#include <mpi.h>

#include <source_location>

namespace cyclic {
namespace detail {
[[noreturn]] void throw_mpi_error(int code, std::source_location caller);
}  // namespace detail

/// Turns the return code of an MPI call into an exception: `check_mpi(MPI_Barrier(comm))`.
///
/// MPI returns an error only where the error handler is `MPI_ERRORS_RETURN`, as it is on the
/// library's own communicators. Local, O(1).
/// @param code what the MPI function returned.
/// @param caller the call's source location, for the message.
/// @throws Error with MPI's own text, on the caller alone, unless `code` is `MPI_SUCCESS`.
inline void check_mpi(int code, std::source_location caller = std::source_location::current()) {
  if (code != MPI_SUCCESS) detail::throw_mpi_error(code, caller);
}

}  // namespace cyclic
