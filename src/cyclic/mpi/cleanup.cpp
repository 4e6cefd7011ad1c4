#include "cyclic/mpi/cleanup.hpp"

#include <mpi.h>

#include <map>
#include <mutex>

#include "cyclic/layout/error.hpp"
#include "cyclic/mpi/mpi_error.hpp"

namespace cyclic::mpi {
namespace {

struct Registry {
  std::recursive_mutex mutex;  // Recursive, because an action may destroy other Cleanups.
  std::map<std::uint64_t, std::function<void()>> actions;
  std::uint64_t last_ticket = 0;
};

// Never destroyed: a Cleanup in a global variable may outlive any other static object.
Registry& registry() {
  static auto* const instance = new Registry;
  return *instance;
}

void run(std::uint64_t ticket) {
  std::unique_lock lock(registry().mutex);
  const auto entry = registry().actions.extract(ticket);
  lock.unlock();  // Freeing a communicator may wait for a rank that waits for another thread here.
  if (entry) entry.mapped()();
}

// [at-finalize]
int run_all(MPI_Comm /*self*/, int /*key*/, void* /*value*/, void* /*state*/) {
  const std::scoped_lock lock(registry().mutex);
  while (!registry().actions.empty()) run(registry().actions.rbegin()->first);
  return MPI_SUCCESS;
}

// The first thing that MPI_Finalize does is to delete the attributes of MPI_COMM_SELF, and all of
// MPI still works in their callbacks.
void run_all_at_finalize() {
  int key = MPI_KEYVAL_INVALID;
  check_mpi(MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, run_all, &key, nullptr));
  check_mpi(MPI_Comm_set_attr(MPI_COMM_SELF, key, nullptr));
  check_mpi(MPI_Comm_free_keyval(&key));
}
// [/at-finalize]

std::uint64_t enrol(std::function<void()> action) {
  require_running();
  const std::scoped_lock lock(registry().mutex);
  if (registry().last_ticket == 0) run_all_at_finalize();
  const std::uint64_t ticket = ++registry().last_ticket;
  registry().actions.emplace(ticket, std::move(action));
  return ticket;
}

}  // namespace

Cleanup::Cleanup(std::function<void()> action) : ticket_(enrol(std::move(action))) {}

Cleanup& Cleanup::operator=(Cleanup&& other) noexcept {
  if (this != &other) run(std::exchange(ticket_, std::exchange(other.ticket_, 0)));
  return *this;
}

Cleanup::~Cleanup() { run(ticket_); }

void require_running() {
  int initialized = 0;
  int finalized = 0;
  check_mpi(MPI_Initialized(&initialized));
  check_mpi(MPI_Finalized(&finalized));
  require(initialized != 0, "MPI is not running: call MPI_Init first");
  require(finalized == 0, "MPI is not running: MPI_Finalize has been called");
}

}  // namespace cyclic::mpi
