#include "observer/recorder.hpp"

#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <thread>
#include <utility>

#include "observer/communicators.hpp"

namespace cyclic::observer {
namespace {

constexpr double heartbeat_interval = 0.02;
constexpr std::chrono::microseconds blocking_wait_interval{1};  // Linux adds 50 of timer slack.

struct Recorder {
  std::recursive_mutex mutex;
  int log = -1;
  std::uintptr_t code_base = 0;
  std::uint64_t last_id = 0;
  double last_record = 0;
  std::vector<Event> heartbeats;  // A loop may poll in several places; each is noted once.
  std::map<int, Amount> sent;
  std::map<const void*, bool> lies_in_mpi;
  int calls_to_delay = 0;
  std::chrono::microseconds delay{};
};

// Never destroyed, since a program's own static objects may call MPI as they die.
Recorder& recorder() {
  static auto* const instance = new Recorder;
  return *instance;
}

std::atomic<std::uint64_t> calls = 0;
[[gnu::tls_model("initial-exec")]] thread_local const char* call_name = nullptr;
thread_local bool called_by_mpi = false;

const void* module_of(const void* code) {
  Dl_info module{};
  return dladdr(code, &module) == 0 ? nullptr : module.dli_fbase;
}

bool lies_in_mpi(const void* caller) {
  const auto lock = lock_tables();
  const auto [entry, is_new] = recorder().lies_in_mpi.try_emplace(caller);
  if (is_new) entry->second = module_of(caller) == module_of(reinterpret_cast<void*>(&PMPI_Init));
  return entry->second;
}

// One before the return address lies in the call instruction, and so on the call's line.
std::uint64_t site_of(const void* return_address) {
  return reinterpret_cast<std::uintptr_t>(return_address) - recorder().code_base - 1;
}

void count_traffic(const Event& event) {
  for (const Delivery delivery : deliveries(event)) {
    const Communicator& comm = communicator(event.comm);
    if (delivery.peer == comm.rank) continue;
    Amount& amount = recorder().sent[static_cast<int>(comm.members[delivery.peer])];
    ++amount.messages;
    amount.bytes += delivery.bytes;
  }
}

void beat(const Event& heartbeat, bool is_blocking) {
  ++calls;
  {
    const auto lock = lock_tables();
    std::vector<Event>& noted = recorder().heartbeats;
    if (std::ranges::find(noted, heartbeat.site, &Event::site) == noted.end())
      noted.push_back(heartbeat);
    if (now() - recorder().last_record >= heartbeat_interval) {
      for (const Event& event : std::exchange(noted, {})) record(event);
    }
  }
  // A yield often returns at once, and then burns the processor time that other ranks and jobs
  // need. A poll must not sleep, since its caller may have work to do, nor must a timed trace.
  if (is_blocking && strict()) {
    std::this_thread::sleep_for(blocking_wait_interval);
  } else {
    std::this_thread::yield();
  }
}

}  // namespace

void open_log() {
  const char* folder = std::getenv("CYCLIC_OBSERVER_FOLDER");
  if (folder == nullptr) return;
  int rank = 0;
  Event started{{.kind = Kind::Started, .id = static_cast<std::uint64_t>(getpid())}};
  PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
  PMPI_Comm_size(MPI_COMM_WORLD, &started.peer);
  recorder().log =
      open(log_path(folder, rank).c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  record(started);
  // The first backtrace loads a library, which a signal handler must not be left to do.
  std::array<void*, 1> frames{};
  backtrace(frames.data(), frames.size());
}

bool strict() {
  static const bool on = std::getenv("CYCLIC_OBSERVER_STRICT") != nullptr;
  return on && !called_by_mpi;
}

bool mpi_calls_itself() { return called_by_mpi; }

std::unique_lock<std::recursive_mutex> lock_tables() { return std::unique_lock(recorder().mutex); }

std::uint64_t fresh_id() {
  const auto lock = lock_tables();
  return ++recorder().last_id;
}

std::string current_call() { return call_name == nullptr ? "" : call_name; }

std::map<int, Amount> sent_so_far() {
  const auto lock = lock_tables();
  return recorder().sent;
}

void record(Event event) {
  // A callback that ends by freeing a handle can seem to be MPI itself, so that is never left out.
  if (called_by_mpi && event.kind != Kind::Freed && event.kind != Kind::Finding) return;
  const auto lock = lock_tables();
  ++calls;
  recorder().last_record = event.time = now();
  recorder().heartbeats.clear();
  count_traffic(event);
  if (recorder().log < 0) return;
  // One unbuffered write for each event: the process may not live to flush.
  const std::string bytes = encode(event);
  if (write(recorder().log, bytes.data(), bytes.size()) != std::ssize(bytes)) {
    std::perror("the observer cannot write its log");
    std::_Exit(EXIT_FAILURE);
  }
}

void record_finding(const std::string& kind, const std::string& text) {
  Event finding{{.kind = Kind::Finding}, kind, text};
  std::array<void*, 64> frames{};
  const int depth = backtrace(frames.data(), frames.size());
  for (int k = 0; k < depth; ++k) finding.numbers.push_back(static_cast<Index>(site_of(frames[k])));
  record(finding);
}

void stop(const std::string& kind, const std::string& text) {
  record_finding(kind, text);
  if (recorder().log < 0) {
    std::fprintf(stderr, "%s: %s\n", kind.c_str(), text.c_str());
    std::_Exit(EXIT_FAILURE);
  }
  while (true) pause();
}

void watch_code_at(const void* code) {
  Dl_info module{};
  if (dladdr(code, &module) == 0) return;
  // A program at a fixed, low address knows its code by the addresses themselves.
  const auto base = reinterpret_cast<std::uintptr_t>(module.dli_fbase);
  recorder().code_base = base > UINT32_MAX ? base : 0;
  record({{.kind = Kind::Program}, "", module.dli_fname});
}

void wait_unobserved(MPI_Request& request) {
  for (int done = 0; PMPI_Test(&request, &done, MPI_STATUS_IGNORE), done == 0;) {
    beat({{.kind = Kind::Waiting}}, /*is_blocking=*/true);
  }
}

void delay_calls(int count, std::chrono::microseconds delay) {
  recorder().calls_to_delay = count;
  recorder().delay = delay;
}

std::uint64_t call_count() { return calls; }

bool inside_mpi() { return call_name != nullptr; }

Call::Call(const char* name, const void* caller)
    : name_(name),
      outer_name_(std::exchange(call_name, name)),
      outer_by_mpi_(std::exchange(called_by_mpi, lies_in_mpi(caller))),
      site_(site_of(caller)),
      began_(now()) {
  ++calls;
  if (recorder().calls_to_delay > 0) {
    --recorder().calls_to_delay;
    std::this_thread::sleep_for(recorder().delay);
  }
}

Call::~Call() {
  if (logged_) {
    Event returned = event(Kind::Call);
    returned.seconds = now() - began_;
    record(returned);
  }
  call_name = outer_name_;
  called_by_mpi = outer_by_mpi_;
}

Event Call::event(Kind kind) const { return {{.kind = kind, .site = site_}, name_}; }

void Call::found_nothing(const Event& heartbeat) const {
  Event named = heartbeat;
  named.name = name_;
  named.site = site_;
  beat(named, /*is_blocking=*/logged_);  // Polls that find nothing are left out of the log.
}

}  // namespace cyclic::observer
