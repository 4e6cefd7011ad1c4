#include "cyclic/mpi/wait.hpp"

#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <thread>

#include "cyclic/mpi/checked_mode.hpp"
#include "cyclic/mpi/comm.hpp"
#include "cyclic/mpi/mpi_error.hpp"

namespace cyclic::mpi {
namespace {

// This uses only what is the same on every rank: either all of them are on one machine, or none
// thinks so. The cores that a rank may use can differ, so it counts the machine's.
bool crowded() {
  const int ranks = size(MPI_COMM_WORLD);
  for (const char* variable : {"MPI_LOCALNRANKS", "OMPI_COMM_WORLD_LOCAL_SIZE"}) {
    const char* ranks_here = std::getenv(variable);
    if (ranks_here != nullptr && std::atoi(ranks_here) == ranks) {
      return ranks > sysconf(_SC_NPROCESSORS_CONF);
    }
  }
  return false;
}

std::atomic<bool>& blocking_allowed() {
  static std::atomic<bool> allowed = !crowded();
  return allowed;
}

}  // namespace

bool may_block() { return !checked() && blocking_allowed(); }

void set_may_block(bool allowed) { blocking_allowed() = allowed; }

void poll_until(const std::function<bool()>& done) {
  // A yield is a system call, and a long message needs many polls to get through shared memory.
  const unsigned polls_per_yield = may_block() ? 1024 : 1;
  for (unsigned polls = 1; !done(); ++polls) {
    if (polls % polls_per_yield == 0) std::this_thread::yield();
  }
}

void wait_all(std::span<MPI_Request> requests) {
  if (requests.empty()) return;
  poll_until([requests] {
    int done = 0;
    check_mpi(MPI_Testall(static_cast<int>(requests.size()), requests.data(), &done,
                          MPI_STATUSES_IGNORE));
    return done != 0;
  });
}

void wait(MPI_Request& request) { wait_all({&request, 1}); }

}  // namespace cyclic::mpi
