#include "check/guards.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/time.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "cyclic/layout/error.hpp"
#include "observer/observer.hpp"

// The sanitizers' interface. Not every compiler installs the headers that declare it.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {
void __sanitizer_set_death_callback(void (*callback)());
int __sanitizer_install_malloc_and_free_hooks(void (*on_malloc)(const volatile void*, std::size_t),
                                              void (*on_free)(const volatile void*));
std::size_t __sanitizer_get_allocated_size(const volatile void* memory);
int __sanitizer_get_ownership(const volatile void* memory);

// Only reports are wanted: MPI keeps memory until exit, and the runner looks up the lines.
const char* __asan_default_options() {
  return "detect_leaks=0:symbolize=0:handle_segv=2:handle_abort=2:handle_sigfpe=2:handle_sigbus=2:"
         "handle_sigill=2:malloc_fill_byte=254:max_malloc_fill_size=65536:quarantine_size_mb=16:"
         "malloc_context_size=0:max_allocation_size_mb=2048:detect_odr_violation=0:print_legend=0";
}
const char* __ubsan_default_options() { return "abort_on_error=1:symbolize=0"; }
}
// NOLINTEND(bugprone-reserved-identifier)

namespace cyclic::check {
namespace {

constexpr Index most_memory = Index{256} << 20;
constexpr int ticks_per_second = 10;
constexpr int ticks_before_taking_turns = 2;

std::atomic<bool> counting = false;
std::atomic<Index> held = 0;
std::atomic<Index> peak = 0;
std::atomic<bool> clock_paused = false;
bool exit_expected = false;
int most_seconds_between_calls = 2;
int turn_file = -1;

[[noreturn]] void stop(const char* kind, const std::string& text) {
  counting = false;
  observer::stop(kind, text);
}

void on_malloc(const volatile void* /*memory*/, std::size_t size) {
  if (!counting || observer::inside_mpi()) return;
  peak = std::max<Index>(peak, held += static_cast<Index>(size));
  if (peak <= most_memory) return;
  counting = false;
  stop("runaway-memory", concat("The code has taken ", peak >> 20,
                                " MB for a tiny input. The limit is ", most_memory >> 20, " MB."));
}

void on_free(const volatile void* memory) {
  if (!counting || observer::inside_mpi() || __sanitizer_get_ownership(memory) == 0) return;
  held -= static_cast<Index>(__sanitizer_get_allocated_size(memory));
}

// Ticks count this process's own processor time, so a busy machine does not bring them on sooner.
void on_tick(int /*signal*/) {
  static std::uint64_t calls_at_last_tick = 0;
  static int ticks = 0;
  const std::uint64_t calls = observer::call_count();
  ticks = calls == calls_at_last_tick && !clock_paused ? ticks + 1 : 0;
  calls_at_last_tick = calls;
  // Ranks that may be looping take turns, so that one reaches the limit without sharing its core.
  const bool suspect = ticks >= ticks_before_taking_turns && counting && !observer::inside_mpi();
  flock(turn_file, suspect ? LOCK_EX : LOCK_UN);
  if (ticks < most_seconds_between_calls * ticks_per_second) return;
  stop("endless-loop",
       concat("The code has computed for ", most_seconds_between_calls,
              " s of processor time on a tiny input, without a message.\nThis is no "
              "deadlock: it is a loop that does not end, and this is where it was."));
}

}  // namespace

void install_guards() {
  __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
  // The runner completes this text from the sanitizer's own report.
  __sanitizer_set_death_callback([] { stop("crash", ""); });
  std::atexit([] {
    if (!exit_expected)
      stop("early-exit", "The code ends the program. It must return, on every rank.");
  });
}

void limit_processor_time(int leniency, const std::string& folder) {
  most_seconds_between_calls *= leniency;
  turn_file = open((folder + "/turn").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
  struct sigaction action{};
  action.sa_handler = on_tick;
  action.sa_flags = SA_RESTART;
  sigaction(SIGPROF, &action, nullptr);
  const timeval tick{.tv_sec = 0, .tv_usec = 1'000'000 / ticks_per_second};
  const itimerval timer{.it_interval = tick, .it_value = tick};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

void pause_clock(bool paused) { clock_paused = paused; }

void expect_exit() {
  exit_expected = true;
  clock_paused = true;
}

void start_counting_memory() {
  held = peak = 0;
  counting = true;
}

Index stop_counting_memory() {
  counting = false;
  flock(turn_file, LOCK_UN);
  return peak;
}

}  // namespace cyclic::check
