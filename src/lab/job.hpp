#pragma once

#include <functional>

#include "course/lab/system/sandbox.hpp"
#include "diagnosis/diagnose.hpp"
#include "lab/files.hpp"
#include "lab/process.hpp"

namespace cyclic::lab {

/// An MPI job under the observer, seen from outside through its logs. When this object dies, no
/// process and no file of the job is left.
class Job {
 public:
  /// Makes the job's folder.
  explicit Job(int ranks) : logs_(ranks), unread_(ranks), read_so_far_(ranks) {}
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job();

  /// Where the logs are.
  [[nodiscard]] const fs::path& folder() const { return scratch_.path(); }
  /// The number of ranks.
  [[nodiscard]] int ranks() const { return static_cast<int>(logs_.size()); }

  /// Starts `program`, which may begin with `NAME=value` settings. A `background` job is one of
  /// several, and prints into its folder. With `mounts` it runs in a sandbox; `mounts->writable`
  /// then lists files in folder(), which are created empty.
  void start(const Command& program, bool strict, bool background,
             std::optional<SandboxMounts> mounts = {});
  /// mpiexec's exit status, once it has ended.
  std::optional<int> status() { return process_->status(); }
  /// What mpiexec itself has printed, for a background job.
  [[nodiscard]] std::string launcher_output() const {
    return read_file(folder() / "mpiexec.out", 0, 4000);
  }
  /// A rank's process, or 0 before it has started and in a sandbox.
  [[nodiscard]] pid_t process_of(int rank) const;

  /// Reads what the ranks have logged since the last time. Returns whether there was anything.
  bool read_logs();
  /// A rank's events so far.
  [[nodiscard]] std::span<const diagnosis::Event> log(int rank) const { return logs_[rank]; }
  /// Drops the events that have been read, to save memory.
  void forget_events();
  /// All events. A Scene is valid until the next read_logs().
  [[nodiscard]] diagnosis::Scene scene() const;

  /// Reads the logs until `done`, or until the job can go no further: a rank has stopped or died,
  /// or the ranks in `current` disagree or are deadlocked(), with this `leniency`.
  diagnosis::Ending watch(const std::function<bool()>& done,
                          const std::function<diagnosis::Scene()>& current, int leniency = 1);

  /// For how many seconds no rank has logged anything but heartbeats.
  [[nodiscard]] double seconds_without_progress() const { return observer::now() - last_progress_; }

 private:
  void record_process(int rank, const diagnosis::Event& started);
  void take_note(int rank, const diagnosis::Event& event);
  [[nodiscard]] std::string locate(const std::vector<Index>& sites) const;

  Scratch scratch_;
  std::vector<std::vector<diagnosis::Event>> logs_;
  std::vector<std::string> unread_;
  std::vector<std::size_t> read_so_far_;
  diagnosis::Communicators communicators_;
  std::map<int, pid_t> processes_;
  std::string program_;
  mutable std::map<std::vector<Index>, std::string> places_;
  double last_progress_ = observer::now();
  bool stopped_ = false;
  std::optional<SandboxMounts> sandbox_;  // What the ranks can read, if they are sandboxed.
  std::optional<Process> process_;
};

}  // namespace cyclic::lab
