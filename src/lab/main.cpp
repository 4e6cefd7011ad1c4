// The command line of ./lab.
#include <CLI/CLI.hpp>
#include <iostream>

#include "course/lab/commands/grading_commands.hpp"
#include "course/lab/commands/menu.hpp"
#include "course/lab/commands/update.hpp"
#include "lab/commands.hpp"

namespace {

using namespace cyclic::lab;

constexpr int interrupted_status = 130;
constexpr int bad_request_status = 2;

// Everything that can be typed. Each command uses a few of these.
struct Arguments {
  std::string name;
  std::vector<std::string> names;
  bool flag = false;
  int port = 8000;
  std::string only_case;
  std::optional<int> debugged_rank;
  CheckOptions check;
  TraceOptions job;
  BenchOptions bench;
  int hints = 3;
  int minutes = 10;
};

void add_exercise_commands(Menu& menu, Arguments& typed) {
  const char* named = "As in 4.2, or its name or file";
  const char* named_or_next = "As in 4.2, or its name or file; the next unsolved one if left out";
  menu.add("list", "List the exercises and their state", [&](auto&) { return list(typed.flag); })
      .add_flag("--json", typed.flag, "For programs to read");

  CLI::App& checking = menu.add("check", "Check your answer to an exercise", [&](auto&) {
    if (!typed.only_case.empty()) typed.check.only = parse_case(typed.only_case);
    return check(typed.name, typed.check, typed.debugged_rank);
  });
  checking.add_option("exercise", typed.name, named_or_next);
  CLI::Option* one_case =
      checking.add_option("--case", typed.only_case, "Run one case, and show all that it prints");
  checking.add_option("--gdb", typed.debugged_rank, "Open this world rank of the case in gdb")
      ->needs(one_case);
  checking.add_option("--seed", typed.check.seed, "Try another sample of cases");

  menu.add("watch", "Check at every save, and move on after a pass",
           [&](auto&) { return watch(typed.name); })
      .add_option("exercise", typed.name, named_or_next);
  menu.add("hint", "Show one more hint", [&](auto&) { return hint(typed.name); })
      .add_option("exercise", typed.name, named_or_next);
  menu.add("solution", "Print the authors' answer", [&](auto&) { return solution(typed.name); })
      .add_option("exercise", typed.name, named)
      ->required();
  menu.add("reset", "Go back to the starter, keeping a copy of your file",
           [&](auto&) { return reset(typed.name); })
      .add_option("exercise", typed.name, named)
      ->required();
}

void add_program_commands(Menu& menu, Arguments& typed) {
  CLI::App& testing = menu.add("test", "Run the tests of the library and the chapters",
                               [&](auto&) { return test(typed.name, typed.flag); });
  testing.add_option("chapter", typed.name, "Only this chapter's, as in 4");
  testing.add_flag("--all", typed.flag, "Also those that take gigabytes or minutes");

  CLI::App& running =
      menu.add("run", "Run an MPI program: run -n 6 PROGRAM [ARGUMENT...]",
               [&](const CLI::App& self) { return run(typed.job.ranks, self.remaining()); });
  CLI::App& tracing =
      menu.add("trace", "The same, and report who sent what to whom",
               [&](const CLI::App& self) { return trace(typed.job, self.remaining()); });
  for (CLI::App* command : {&running, &tracing}) {
    command->prefix_command()
        ->add_option("-n", typed.job.ranks, "The number of ranks")
        ->required()
        ->check(CLI::Range(1, 512));
  }
  tracing.add_option("-o,--output", typed.job.folder,
                     "The folder for the pictures and the timeline");
  tracing.add_flag("--strict", typed.job.strict,
                   "Send synchronously; explain and fail on a hang, mismatch or leak");
  tracing.add_flag("--quiet", typed.job.quiet, "Leave out the report");

  menu.add("crosscheck", "Compare the chapters' results with the production libraries'",
           [&](auto&) { return crosscheck(typed.name); })
      .add_option("chapter", typed.name, "Only this chapter's, as in 4");
  menu.add("peers", "Install the production libraries that have packages, and list them all",
           [](auto&) { return peers(); });

  CLI::App& timing = menu.add("bench", "Time the library against its peers",
                              [&](auto&) { return bench(typed.bench); });
  timing.add_option("names", typed.bench.names, "Only these programs of tests/bench");
  timing.add_flag("--quick", typed.bench.quick, "Few and small cases");
  timing.add_flag("--json", typed.bench.json, "For programs to read");
  timing.add_flag("--tsv", typed.bench.tsv, "As the speed page records it")->excludes("--json");
  timing.add_option("-n,--ranks", typed.bench.ranks, "The numbers of ranks, as in 2,4,6")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::Range(1, 4096));

  menu.add("shell", "Open a shell, or run one command, with the toolchain on PATH",
           [](const CLI::App& self) { return shell(self.remaining()); })
      .prefix_command();
  CLI::App& site = menu.add("docs", "Build the site into build/site",
                            [&](auto&) { return docs(typed.flag, typed.port); });
  site.add_flag("--serve", typed.flag, "Then serve it to this machine");
  site.add_option("--port", typed.port, "The port to serve on")->check(CLI::Range(1, 65535));
  menu.add("doctor", "Test the compiler, the launcher, shared memory and the sandbox",
           [](auto&) { return doctor(); });
  menu.add("verify", "For authors: try starters, solutions and wrong answers",
           [&](auto&) { return verify(typed.names); })
      .add_option("names", typed.names, "Only these exercises or chapters");
}

void add_instructor_commands(Menu& menu, Arguments& typed) {
  CLI::App& copying =
      menu.add("handout", "For instructors: write a copy without solutions",
               [&](auto&) { return handout(typed.name, typed.names, typed.hints); });
  copying.add_option("folder", typed.name, "A new or empty one")->required();
  copying.add_option("--hints", typed.hints, "Keep only so many of each exercise's three hints")
      ->check(CLI::Range(0, 3));

  add_grading_commands(menu);

  CLI::App& zipping =
      menu.add("gradescope", "For instructors: write an autograder for Gradescope",
               [&](auto&) { return gradescope(typed.name, typed.names, typed.minutes); });
  zipping.add_option("file", typed.name, "As in autograder.zip")->required();
  zipping.add_option("--minutes", typed.minutes, "The assignment's timeout; 10 unless given")
      ->check(CLI::Range(1, 40));

  add_only_option(copying, typed.names);
  add_only_option(zipping, typed.names);
}

}  // namespace

int main(int argc, char** argv) {
  catch_interrupts();
  try {
    Menu menu;
    Arguments typed;
    add_exercise_commands(menu, typed);
    add_update_command(menu);
    add_program_commands(menu, typed);
    add_instructor_commands(menu, typed);
    return menu.run(argc, argv);
  } catch (const Interrupted&) {
    return interrupted_status;
  } catch (const std::exception& error) {
    std::cerr << "lab: " << error.what() << '\n';
    return bad_request_status;
  }
}
