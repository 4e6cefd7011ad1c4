#include "lab/job.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "cyclic/layout/error.hpp"

namespace cyclic::lab {

using diagnosis::Ending;
using diagnosis::Event;
using diagnosis::Kind;

Job::~Job() {
  if (sandbox_) return;  // Killing process_ ends its PID namespace, and frees its shared memory.
  // A rank that is killed inside MPI_Init would leave shared memory behind, and is not yet known.
  for (int look = 0; look < 500 && process_ && std::ssize(processes_) < ranks() && !status();
       ++look) {
    std::this_thread::sleep_for(std::chrono::milliseconds(4));
    for (int rank = 0; rank < ranks(); ++rank) {
      std::string start = read_file(observer::log_path(folder(), rank), 0, 4096);
      std::vector<Event> events;
      observer::decode(start, events);
      if (!events.empty()) record_process(rank, events[0]);
    }
  }
  const bool running = process_ && !status();
  for (const auto& [rank, id] : processes_) {
    kill(-id, SIGKILL);  // Each rank leads a process group, with whatever it has started.
    if (running) kill(id, SIGKILL);
  }
  // mpiexec now collects its dead ranks and leaves. If it dawdles, it is killed in turn.
  for (int look = 0; look < 250 && running && !status(); ++look) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

void Job::start(const Command& program, bool strict, bool background,
                std::optional<SandboxMounts> mounts) {
  Command settings{"env", "OMPI_MCA_odls_base_sigkill_timeout=0"};
  // A strict job is killed at its first fault, and Open MPI then leaves its shared memory behind.
  if (strict) settings.push_back("OMPI_MCA_btl_vader_backing_directory=" + folder().string());
  if (background) {
    // Stay on this machine, leave signals to the sanitizer, and keep MPI's files where they are
    // removed even if it is killed.
    settings = settings + Command{"OMPI_MCA_pml=ob1",      "OMPI_MCA_btl=self,vader",
                                  "OMPI_MCA_opal_signal=", "TMPDIR=" + folder().string(),
                                  "UCX_TLS=self,sm",       "UCX_ERROR_SIGNALS=",
                                  "UCX_MEM_EVENTS=no"};
    // Inside a Slurm job, mpiexec would hand the ranks to srun.
    settings = settings + Command{"HYDRA_RMK=user", "HYDRA_LAUNCHER=fork", "OMPI_MCA_ras=^slurm",
                                  "OMPI_MCA_plm=^slurm"};
  }
  Command for_ranks{"env", "CYCLIC_OBSERVER_FOLDER=" + folder().string()};
  if (strict) for_ranks.emplace_back("CYCLIC_OBSERVER_STRICT=1");
  if (mounts) {
    // The ranks get a private directory in place of folder(), in which each file that the runner
    // reads is a mount point: they cannot replace it with a link or a FIFO.
    mounts->temporary.push_back(folder());
    for (int rank = 0; rank < ranks(); ++rank)
      mounts->writable.emplace_back(observer::log_path(folder(), rank));
    for (const fs::path& file : mounts->writable) write_file(file, "");
    sandbox_ = {.read_only = mounts->read_only};
  } else {
    for_ranks.push_back(concat("CYCLIC_OBSERVER_RUNNER=", getpid()));
  }
  process_.emplace(
      make_sandbox_prefix(mounts) + settings + launcher(ranks(), !background) + for_ranks + program,
      background ? folder() / "mpiexec.out" : fs::path());
}

void Job::record_process(int rank, const Event& started) {
  // A sandbox numbers its processes itself, and kill() reads 0 and -1 as sets of processes.
  const auto process_id = static_cast<pid_t>(started.id);
  if (!sandbox_ && process_id > 1) processes_.try_emplace(rank, process_id);
}

pid_t Job::process_of(int rank) const {
  return processes_.contains(rank) ? processes_.at(rank) : 0;
}

bool Job::read_logs() {
  bool anything = false;
  for (int rank = 0; rank < ranks(); ++rank) {
    const std::string bytes =
        read_file(observer::log_path(folder(), rank), read_so_far_[rank], 1 << 20);
    if (bytes.empty()) continue;
    anything = true;
    read_so_far_[rank] += bytes.size();
    unread_[rank] += bytes;
    const std::size_t before = logs_[rank].size();
    observer::decode(unread_[rank], logs_[rank]);
    for (const Event& event : log(rank).subspan(before)) take_note(rank, event);
  }
  return anything;
}

void Job::take_note(int rank, const Event& event) {
  if (event.kind != Kind::Waiting && event.kind != Kind::Probing) last_progress_ = observer::now();
  if (event.kind == Kind::Program) program_ = event.text;
  if (event.kind == Kind::Communicator) communicators_.emplace(event.comm, event);
  if (event.kind == Kind::Finding && event.name != "wrong-result") stopped_ = true;
  if (event.kind == Kind::Started) {
    record_process(rank, event);
    require(
        event.peer == ranks(), ranks(), " ranks were asked for, but MPI_COMM_WORLD has ",
        event.peer,
        ": the launcher and the program come from different MPIs. Build it inside ./lab shell.");
  }
}

void Job::forget_events() {
  for (std::vector<Event>& events : logs_) events.clear();
}

diagnosis::Scene Job::scene() const {
  return {.events = {logs_.begin(), logs_.end()},
          .communicators = &communicators_,
          .locate = [this](const std::vector<Index>& sites) { return locate(sites); }};
}

Ending Job::watch(const std::function<bool()>& done,
                  const std::function<diagnosis::Scene()>& current, int leniency) {
  last_progress_ = observer::now();
  for (double last_look = 0;;) {
    const bool ended = status().has_value();
    const bool news = read_logs();
    if (done()) return Ending::Complete;
    if (stopped_ || (ended && !news)) {
      read_logs();  // Another rank's log may have been read just before it wrote the cause.
      return Ending::CutShort;
    }
    if (seconds_without_progress() > 0.15 && observer::now() - last_look > 0.05) {
      if (diagnosis::mismatched_collective(current())) return Ending::CutShort;
      if (diagnosis::deadlocked(current(), leniency)) return Ending::Stalled;
      last_look = observer::now();
    }
    nap(std::chrono::milliseconds(leniency > 1 ? 10 : 4));  // A grader saves processor time.
  }
}

std::string Job::locate(const std::vector<Index>& sites) const {
  if (places_.contains(sites)) return places_[sites];
  // program_ comes from a log, so it is as untrusted as the ranks.
  Command command =
      make_sandbox_prefix(sandbox_) + Command{config().addr2line, "-i", "-e", program_};
  for (const Index site : sites)
    command.push_back(fmt::format("{:#x}", static_cast<std::uint64_t>(site)));
  for (const std::string& line : lines_of(capture(command).output)) {
    const std::string place = line.substr(0, line.find(" ("));
    const bool known = place.contains(':') && !place.contains('?') && !place.ends_with(":0") &&
                       !place.starts_with(config().addr2line);
    if (known && !place.contains("/include/")) return places_[sites] = fs::path(place).filename();
  }
  return places_[sites] = "";
}

}  // namespace cyclic::lab
