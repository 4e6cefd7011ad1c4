// Tries each thing that the course needs, from the ground up.
#include <fmt/format.h>

#include <cstdio>
#include <thread>

#include "course/lab/system/sandbox.hpp"
#include "cyclic/layout/error.hpp"
#include "lab/commands.hpp"

namespace cyclic::lab {
namespace {

constexpr std::chrono::seconds patience{60};

std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

bool report(bool ok, const std::string& what, const std::string& remedy,
            const std::string& details = "") {
  fmt::print("{:<8}{}\n", ok ? "ok" : "FAILED", what);
  if (!ok) fmt::print("{}        Remedy: {}\n", details.substr(0, 1500), remedy);
  std::fflush(stdout);
  return ok;
}

bool try_compiler() {
  const Scratch scratch;
  const fs::path program = scratch.path() / "probe";
  write_file(scratch.path() / "probe.cpp",
             "#include <span>\nint main() { return std::span<int>().size(); }\n");
  const Command compile{config().compiler, "-std=c++23", scratch.path() / "probe.cpp", "-o",
                        program};
  Captured result = capture(compile, patience);
  if (!report(result.status == 0,
              "the compiler: " + first_line(capture({config().compiler, "--version"}).output),
              "install GCC 16, or put micromamba on PATH and run ./lab again", result.output)) {
    return false;
  }
  result = capture(compile + Command{"-fsanitize=address,undefined"}, patience);
  if (result.status == 0)
    result = capture({"env", "ASAN_OPTIONS=detect_leaks=0", program}, patience);
  return report(
      result.status == 0, "the sanitizers, in " + fs::temp_directory_path().string(),
      "install the compiler's libasan and libubsan; lift any ulimit -v; set TMPDIR to a folder "
      "where\n"
      "        programs may run",
      result.output);
}

bool try_launcher() {
  Captured result = capture(launcher(2) + Command{"true"}, patience);
  if (!report(
          result.status == 0, "the launcher: " + config().mpiexec[0],
          "make sure that the name which `hostname` prints is in /etc/hosts, and that no VPN or\n"
          "        firewall blocks connections within this machine",
          result.output)) {
    return false;
  }
  build({"tour"});
  result = capture(launcher(6) + Command{"env", "CYCLIC_EXPECT_RANKS=6", config().tour}, patience);
  return report(
      result.status == 0,
      concat("six ranks exchange a matrix on ", std::thread::hardware_concurrency(), " cores"),
      "launcher and program must come from one MPI: remove the build folder and run ./lab again",
      result.output);
}

bool try_shared_memory() {
  constexpr std::uintmax_t needed = std::uintmax_t{48} << 20;
  std::error_code none;
  const fs::space_info space = fs::space("/dev/shm", none);
  if (none) {
    fmt::print("skipped shared memory: this system has no /dev/shm\n");
    return true;
  }
  return report(
      space.available >= needed && capture({"test", "-w", "/dev/shm"}).status == 0,
      concat("shared memory: ", space.available >> 20, " MB free in /dev/shm"),
      "remove your old files from /dev/shm; start a Docker container with --shm-size=512m");
}

bool try_line_numbers() {
  return report(fs::exists(config().addr2line) && fs::exists(config().nm),
                "addr2line and nm, for line numbers",
                "install binutils, remove the build folder and run ./lab again");
}

// Not a failure, since only grading needs it.
void report_sandbox() try {
  require_sandbox();
  report(true, "the sandbox, for ./lab grade", "");
} catch (const Error& error) {
  fmt::print("note    only ./lab grade needs this: {}\n", error.what());
}

}  // namespace

int doctor() {
  int failed = 0;
  for (const auto trial : {try_compiler, try_line_numbers, try_shared_memory, try_launcher})
    failed += trial() ? 0 : 1;
  report_sandbox();
  if (capture({"sh", "-c", "command -v gdb"}).status != 0)
    fmt::print("note    gdb is not installed; only check --gdb needs it\n");
  fmt::print("{}\n", failed == 0 ? "All is well." : "Mend the first failure, then run this again.");
  return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace cyclic::lab
