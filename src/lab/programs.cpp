// The commands that build something and hand over to another program.
#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "cyclic/layout/error.hpp"
#include "lab/commands.hpp"
#include "lab/names.hpp"
#include "lab/peers.hpp"

namespace cyclic::lab {

void build_programs_in(const Command& command) {
  Command targets;
  for (const std::string& word : command) {
    std::error_code no_path;
    const fs::path path = fs::weakly_canonical(fs::absolute(word, no_path), no_path);
    if (no_path || path.parent_path().parent_path() != config().build / "chapters") continue;
    const std::string chapter = path.parent_path().filename();
    const std::string program = path.filename();
    if (!fs::exists(config().source / "chapters" / chapter / (program + ".cpp"))) continue;
    if (program.starts_with("with_")) require_peers(peers_in(program));
    targets.push_back(concat(chapter, '-', program));
  }
  if (!targets.empty()) build(targets);
}

Command runnable(Command program) {
  require(!program.empty(),
          "name the program to run, as in: -n 6 build/chapters/01-ranks-grids/example");
  build_programs_in(program);
  if (program[0] == "cyclic") build({"cyclic-cli"});
  if (fs::is_regular_file(program[0])) {
    require((fs::status(program[0]).permissions() & fs::perms::owner_exec) != fs::perms::none,
            program[0],
            " is not a program. To compile a source file: ./lab shell mpicxx -std=c++23 FILE -o "
            "PROGRAM");
    program[0] = fs::absolute(program[0]).lexically_normal();
  } else {
    require(capture({"sh", "-c", "command -v \"$1\"", "sh", program[0]}).status == 0,
            "there is no program ", program[0]);
  }
  return program;
}

int test(const std::string& chapter, bool everything) {
  const unsigned jobs = std::clamp(std::thread::hardware_concurrency(), 1U, 4U);
  Command command{config().ctest,     "--test-dir", config().build, "--output-on-failure",
                  "--no-tests=error", "-j",         concat(jobs)};
  if (chapter.empty()) {
    build({"all"});
    if (!everything) command = command + Command{"-LE", "large|slow"};
  } else {
    const std::string folder = find_chapter(chapter);
    build({folder});
    command = command + Command{"-L", folder};
  }
  become(command);
}

int run(int ranks, const Command& program) { become(launcher(ranks) + runnable(program)); }

int shell(const Command& command) {
  build({"cyclic-cli"});
  build_programs_in(command);
  if (!command.empty()) become(command);
  fmt::print(stderr,
             "This shell has mpiexec, mpicxx, cmake and cyclic on its PATH. Leave it with exit.\n");
  const char* preferred = std::getenv("SHELL");
  become({preferred == nullptr ? "sh" : preferred});
}

int docs(bool serve, int port) {
  build({"chapter-programs", "cyclic-cli", "check-host", "tour"});
  const fs::path site = config().build / "site";
  fmt::print(stderr, "Building the site...\n");
  const int status =
      Process({"env", "CYCLIC_ALREADY_BUILT=1", "CYCLIC_BUILD_DIR=" + config().build.string(),
               "sphinx-build", "-q", "-W", "--keep-going", "-c", config().source / "docs", "-d",
               config().build / "site-cache", config().source, site})
          .wait();
  require(status == 0, "the site did not build; the reasons are above");
  fmt::print("The site is in {}\n", as_typed(site / "index.html"));
  if (!serve) return EXIT_SUCCESS;
  fmt::print("Serving it at http://127.0.0.1:{}/ until Ctrl-C.\n", port);
  become(
      {"python3", "-m", "http.server", "--bind", "127.0.0.1", "--directory", site, concat(port)});
}

}  // namespace cyclic::lab
