#include "cyclic/mpi/agree.hpp"

#include <array>
#include <cstdint>
#include <new>
#include <optional>

#include "cyclic/mpi/comm.hpp"
#include "cyclic/mpi/mpi_error.hpp"
#include "cyclic/mpi/wait.hpp"

namespace cyclic::mpi {

std::string broadcast_text(std::string text, int root, MPI_Comm comm) {
  int length = static_cast<int>(text.size());
  MPI_Request request = MPI_REQUEST_NULL;
  check_mpi(MPI_Ibcast(&length, 1, MPI_INT, root, comm, &request));
  wait(request);
  text.resize(length);
  check_mpi(MPI_Ibcast(text.data(), length, MPI_CHAR, root, comm, &request));
  wait(request);
  return text;
}

void require_same(const std::string& arguments, MPI_Comm comm) {
  fail_together(comm, arguments, [] {});
}

void fail_together(MPI_Comm comm, const std::function<void()>& local_work) {
  fail_together(comm, "", local_work);
}

void fail_together(MPI_Comm comm, const std::string& arguments,
                   const std::function<void()>& local_work) {
  std::optional<std::string> error_message;
  try {
    local_work();
  } catch (...) {
    error_message = detail::describe_current_exception(rank(comm));
  }
  // The least complement belongs to the greatest hash, so one reduction finds both extremes.
  const auto hash = static_cast<std::int64_t>(std::hash<std::string>{}(arguments));
  std::array<std::int64_t, 3> minima{error_message ? rank(comm) : size(comm), hash, ~hash};
  MPI_Request request = MPI_REQUEST_NULL;
  check_mpi(MPI_Iallreduce(MPI_IN_PLACE, minima.data(), 3, MPI_INT64_T, MPI_MIN, comm, &request));
  wait(request);

  const auto [failed_rank, min_hash, min_complement] = minima;
  if (min_hash != ~min_complement) {
    const std::string on_rank_0 = broadcast_text(arguments, 0, comm);
    fail_together(comm, [&] {
      require(arguments == on_rank_0, "the ranks disagree: rank 0 asks for ", on_rank_0,
              ", but rank ", rank(comm), " asks for ", arguments);
    });
  }
  if (failed_rank == size(comm)) return;
  throw detail::CollectiveError(
      broadcast_text(error_message.value_or(""), static_cast<int>(failed_rank), comm));
}

std::string detail::describe_current_exception(int failed_rank) {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return concat("rank ", failed_rank, " is out of memory");
  } catch (const std::length_error&) {
    return concat("rank ", failed_rank, " is out of memory");
  } catch (const std::exception& error) {
    return error.what();
  } catch (...) {
    return concat("rank ", failed_rank, " threw an exception that is no std::exception");
  }
}

}  // namespace cyclic::mpi
