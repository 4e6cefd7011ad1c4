#include "cyclic/mpi/checked_mode.hpp"

#include <atomic>
#include <cstdlib>
#include <string_view>

#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/mpi_error.hpp"
#include "cyclic/mpi/owned.hpp"
#include "cyclic/mpi/wait.hpp"

namespace cyclic::mpi {
namespace {

std::atomic<bool>& get_checked_flag() {
  static std::atomic<bool> on = [] {
    const char* setting = std::getenv("CYCLIC_CHECKED");
    return setting != nullptr && std::string_view(setting) == "1";
  }();
  return on;
}

// The attribute that marks a communicator as verified. MPI copies it to duplicates.
int get_verified_key() {
  static const Owned<int, MPI_Comm_free_keyval> key([] {
    require_running();
    int created = MPI_KEYVAL_INVALID;
    check_mpi(MPI_Comm_create_keyval(MPI_COMM_DUP_FN, MPI_COMM_NULL_DELETE_FN, &created, nullptr));
    return created;
  }());
  return key.get();
}

bool is_verified(MPI_Comm comm) {
  void* value = nullptr;
  int found = 0;
  check_mpi(MPI_Comm_get_attr(comm, get_verified_key(), static_cast<void*>(&value), &found));
  return found != 0;
}

void mark_verified(MPI_Comm comm) {
  check_mpi(MPI_Comm_set_attr(comm, get_verified_key(), nullptr));
}

}  // namespace

bool checked() { return get_checked_flag(); }

void set_checked(bool on) { get_checked_flag() = on; }

void require_same_mode(MPI_Comm comm) {
  if (is_verified(comm)) return;
  try {
    require_same(checked()
                     ? "CYCLIC_CHECKED=1"
                     : concat("CYCLIC_CHECKED=0 with ", may_block() ? "" : "non", "blocking calls"),
                 comm);
  } catch (const detail::CollectiveError& error) {
    throw detail::CollectiveError(
        concat(error.what(), ". Give every rank the same setting; Open MPI's ",
               "mpiexec needs -x CYCLIC_CHECKED to pass it to other nodes"));
  }
  mark_verified(comm);
}

void detail::inherit_mode_check(MPI_Comm parent, MPI_Comm child) {
  if (is_verified(parent)) mark_verified(child);
}

}  // namespace cyclic::mpi
