#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <optional>

#include "lab/config.hpp"

namespace cyclic::lab {

/// Thrown by nap() after Ctrl-C, so that destructors end every child process.
struct Interrupted {};

/// Turns Ctrl-C, `kill` and a closed terminal into Interrupted.
void catch_interrupts();

/// Sleeps, then throws Interrupted if there has been an interrupt.
void nap(std::chrono::milliseconds length = std::chrono::milliseconds(4));

/// A child process, which is killed if it still runs when this object dies.
class Process {
 public:
  /// With an `output` file the child prints there, reads nothing, and leads a session whose process
  /// group is killed with it. Without one it shares the terminal. Throws Error if it cannot start.
  explicit Process(const Command& command, const fs::path& output = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// The exit status, or 128 plus the signal, once the child has ended.
  std::optional<int> status();
  /// Waits for that.
  int wait();

 private:
  pid_t id_ = 0;
  bool own_group_;
  std::optional<int> status_;
};

/// What a command printed, and how it ended.
struct Captured {
  int status = 0;          ///< As Process::status().
  std::string output;      ///< Standard output and error together.
  bool timed_out = false;  ///< Whether it was killed at its timeout.
};

/// Runs a command to its end. After `patience` it is killed, and fails with a line that says so.
Captured capture(const Command& command, std::chrono::seconds patience = std::chrono::seconds(300));

/// Turns this process into `command`.
[[noreturn]] void become(const Command& command);

/// One command after the other's words.
Command operator+(Command front, const Command& back);

/// Calls `work(0)` to `work(count - 1)`, on so many threads. Passes on an exception of theirs.
void in_parallel(std::size_t count, int threads, const std::function<void(std::size_t)>& work);

/// Builds CMake targets, with progress on standard error. Throws Error if that fails.
void build(const Command& targets);

/// `mpiexec -n ranks`, with what this MPI needs on this many cores. `alone` says that no other job
/// will be running.
Command launcher(int ranks, bool alone = true);

}  // namespace cyclic::lab
