#include "course/lab/commands/grading_commands.hpp"

#include <memory>

#include "course/lab/commands/menu.hpp"

namespace cyclic::lab {
namespace {

void add_submit_command(Menu& menu) {
  const auto options = std::make_shared<SubmitOptions>();
  CLI::App& command = menu.add("submit", "Pack your answers, and check them as the grader will",
                               [options](auto&) { return run_submit(*options); });
  add_only_option(command, options->names)->required();
  command.add_option("-o,--output", options->archive, "The archive; submission.zip unless given");
}

void add_grade_command(Menu& menu) {
  const auto options = std::make_shared<GradeOptions>();
  CLI::App& command = menu.add("grade", "For instructors: give points and feedback",
                               [options](auto&) { return run_grade(*options); });
  command
      .add_option("submissions", options->submissions,
                  "A Canvas or Moodle download, or a directory or archive for each student")
      ->required();
  CLI::App& formats = *command.add_option_group("Formats", "For standard output, in place of text");
  for (const std::string format : {"json", "csv", "junit", "gradescope"})
    formats.add_flag_callback("--" + format, [options, format] { options->format = format; });
  formats.add_flag("--dry-run", options->is_dry_run,
                   "List each student's answer files, and check nothing");
  formats.require_option(0, 1);
  command.add_option("-o,--output", options->output_directory,
                     "A new directory for every format, and each student's feedback");
  CLI::Option* roster = command.add_option(
      "--roster", options->roster,
      "A Canvas gradebook export, a Moodle grading worksheet, or a CSV file of ids and names");
  command.add_option("--assignment", options->assignment, "The assignment's title in Canvas")
      ->needs(roster);
  command.add_option("--seed", options->seed,
                     "The second sample's seed, in place of the saved one");
  command.add_option("-j,--jobs", options->settings.job_count, "How many answers to check at once")
      ->check(CLI::Range(1, 256));
  command
      .add_option("--time-limit", options->settings.timeout_seconds,
                  "Seconds for each answer; 600 unless given")
      ->check(CLI::Range(1, 86'400));
  command.add_flag_callback(
      "--already-isolated", [options] { options->settings.is_sandboxed = false; },
      "Run the answers with no sandbox, as in a disposable container");
  add_only_option(command, options->names);
}

}  // namespace

void add_grading_commands(Menu& menu) {
  add_submit_command(menu);
  add_grade_command(menu);
}

}  // namespace cyclic::lab
