// The start and end of MPI, and its errors.
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "cyclic/layout/error.hpp"
#include "observer/recorder.hpp"

namespace cyclic::observer {
namespace {

// NOLINTNEXTLINE(readability-non-const-parameter): MPI fixes the signature.
void on_error(MPI_Comm* /*comm*/, int* error, ...) {
  int kind = 0;
  PMPI_Error_class(*error, &kind);
  std::array<char, MPI_MAX_ERROR_STRING> text{};
  int length = 0;
  PMPI_Error_string(*error, text.data(), &length);
  const std::string details = text.data();
  const std::string call = current_call().empty() ? "An MPI call" : current_call();
  if (kind == MPI_ERR_TRUNCATE || details.contains("truncated") || kind == MPI_ERR_IN_STATUS) {
    stop("truncated", call + " got a message that is longer than the receive has room for.");
  }
  // MPICH's text is a stack of its own functions, whose last line has the reason.
  const std::string reason = details.substr(details.rfind('\n') + 1);
  stop("mpi-error", concat(call, " failed:", reason.substr(reason.find(':') + 1)));
}

// If the runner is killed outright, nobody is left to end the ranks.
void follow_runner() {
  const char* runner = std::getenv("CYCLIC_OBSERVER_RUNNER");
  if (runner == nullptr) return;
  std::thread([process = std::atoi(runner)] {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr);
    while (kill(process, 0) == 0) std::this_thread::sleep_for(std::chrono::milliseconds(250));
    kill(-getpid(), SIGKILL);
    kill(getpid(), SIGKILL);
  }).detach();
}

// What goes through the library's shared memory is no MPI call, and would be missing from the log.
void ask_for_messages() { setenv("CYCLIC_SHARED_MEMORY", "0", /*overwrite=*/1); }

int started(int error, const void* caller) {
  open_log();
  watch_code_at(caller);
  follow_runner();
  comm_number(MPI_COMM_WORLD);
  if (strict()) {
    MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
    PMPI_Comm_create_errhandler(on_error, &handler);
    PMPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
    PMPI_Comm_set_errhandler(MPI_COMM_SELF, handler);
    PMPI_Errhandler_free(&handler);
  }
  return error;
}

}  // namespace

extern "C" {

int MPI_Init(int* argc, char*** argv) {
  ask_for_messages();
  return started(PMPI_Init(argc, argv), __builtin_return_address(0));
}

int MPI_Init_thread(int* argc, char*** argv, int wanted, int* provided) {
  ask_for_messages();
  return started(PMPI_Init_thread(argc, argv, wanted, provided), __builtin_return_address(0));
}

int MPI_Finalize() {
  record({{.kind = Kind::Finalizing}});
  const int error = PMPI_Finalize();
  record({{.kind = Kind::Finalized}});
  return error;
}

int MPI_Abort(MPI_Comm comm, int status) {
  if (strict()) stop("early-exit", "The program calls MPI_Abort.");
  return PMPI_Abort(comm, status);
}

}  // extern "C"
}  // namespace cyclic::observer
