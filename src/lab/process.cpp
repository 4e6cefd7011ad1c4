#include "lab/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <future>
#include <thread>

#include "cyclic/layout/error.hpp"
#include "draw/picture.hpp"
#include "lab/files.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS does not declare it.

namespace cyclic::lab {
namespace {

std::atomic<bool> interrupted = false;

std::vector<char*> argument_vector(const Command& command) {
  std::vector<char*> arguments;
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  return arguments;
}

}  // namespace

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    std::signal(signal, [](int /*signal*/) { interrupted = true; });
  }
}

void nap(std::chrono::milliseconds length) {
  std::this_thread::sleep_for(length);
  if (interrupted) throw Interrupted{};
}

Process::Process(const Command& command, const fs::path& output) : own_group_(!output.empty()) {
  std::fflush(stdout);
  posix_spawn_file_actions_t files;
  posix_spawnattr_t attributes;
  posix_spawn_file_actions_init(&files);
  posix_spawnattr_init(&attributes);
  if (own_group_) {
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output.c_str(),
                                     O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    // It may be untrusted: it inherits neither the terminal nor what other threads have open.
    // The call that closes a whole range needs glibc 2.34, which many clusters lack.
    for (int descriptor = STDERR_FILENO + 1; descriptor < FD_SETSIZE; ++descriptor)
      posix_spawn_file_actions_addclose(&files, descriptor);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  }
  const int error = posix_spawnp(&id_, command[0].c_str(), &files, &attributes,
                                 argument_vector(command).data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  require(error == 0, "cannot start ", command[0], ": ", std::strerror(error));
}

Process::~Process() {
  if (status()) return;
  // A child on the terminal is asked, so that it can end its own children.
  kill(own_group_ ? -id_ : id_, own_group_ ? SIGKILL : SIGTERM);
  waitpid(id_, nullptr, 0);
}

std::optional<int> Process::status() {
  int raw = 0;
  if (!status_ && waitpid(id_, &raw, WNOHANG) == id_) {
    status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
  }
  return status_;
}

int Process::wait() {
  while (!status()) nap();
  return *status_;
}

Captured capture(const Command& command, std::chrono::seconds patience) {
  const Scratch scratch;
  const fs::path output = scratch.path() / "output";
  Process process(command, output);
  const auto start_time = std::chrono::steady_clock::now();
  while (!process.status()) {
    using namespace std::chrono_literals;
    const auto elapsed = std::chrono::floor<std::chrono::milliseconds>(
        std::chrono::steady_clock::now() - start_time);
    if (elapsed > patience) {
      return {EXIT_FAILURE,
              concat(read_file(output), "error: no end after ", patience.count(), " s\n"), true};
    }
    nap(std::clamp(elapsed / 16, 2ms, 20ms));  // Each wake-up costs processor time.
  }
  return {*process.status(), read_file(output)};
}

void become(const Command& command) {
  std::fflush(stdout);
  execvp(command[0].c_str(), argument_vector(command).data());
  throw Error(concat("cannot start ", command[0], ": ", std::strerror(errno)));
}

Command operator+(Command front, const Command& back) {
  front.insert(front.end(), back.begin(), back.end());
  return front;
}

void in_parallel(std::size_t count, int threads, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> workers(threads);
  for (std::future<void>& worker : workers) {
    worker = std::async(std::launch::async, [&] {
      for (std::size_t k = next++; k < count; k = next++) work(k);
    });
  }
  for (std::future<void>& worker : workers) worker.get();
}

void build(const Command& targets) {
  // CTest has built everything, and runs several tests at once.
  if (std::getenv("CYCLIC_ALREADY_BUILT") != nullptr) return;
  const Command script{"sh", config().source / "cmake/build.sh", config().cmake, config().build};
  require(Process(script + targets).wait() == 0,
          "the build failed; the compiler's messages are above");
}

Command launcher(int ranks, bool alone) {
  Command command{"env"};
  if (!alone || ranks > static_cast<int>(std::thread::hardware_concurrency())) {
    // MPICH's shared-memory collectives busy-wait without yielding, so they are turned off.
    command =
        command + Command{"MPIR_CVAR_ENABLE_HEAVY_YIELD=1", "MPIR_CVAR_DEVICE_COLLECTIVES=none",
                          "OMPI_MCA_mpi_yield_when_idle=1"};
  }
  if (draw::wants_colour()) command.emplace_back("CYCLIC_COLOUR=1");
  return command + config().mpiexec + Command{std::to_string(ranks)} + config().mpiexec_options;
}

}  // namespace cyclic::lab
