// ./lab grade
#include <format>
#include <print>

#include "course/lab/commands/grading_commands.hpp"
#include "course/lab/grading/formats.hpp"
#include "course/lab/grading/import_formats.hpp"
#include "course/lab/grading/output_directory.hpp"
#include "course/lab/grading/text.hpp"
#include "course/lab/system/sandbox.hpp"
#include "cyclic/layout/error.hpp"
#include "lab/names.hpp"
#include "lab/process.hpp"

namespace cyclic::lab {
namespace {

// Numbered, since students may have equal names.
std::string make_feedback_name(const GradeRow& row, std::size_t row_index) {
  const std::string label = fs::path(row.submission).filename();
  std::string name;
  for (const unsigned char byte : sanitize_line(label)) {
    if (byte >= 0x80 || std::isalnum(byte) != 0) {
      name += static_cast<char>(std::tolower(byte));
    } else if (!name.empty() && !name.ends_with('-')) {
      name += '-';
    }
  }
  std::size_t length = 200;  // File systems allow 255 bytes.
  while (length < name.size() && (name[length] & 0xC0) == 0x80) --length;
  return std::format("feedback/{:03}-{}.txt", row_index + 1, name.substr(0, length));
}

std::map<std::string, std::string> make_output_files(const Grades& grades,
                                                     const std::optional<Roster>& roster) {
  std::map<std::string, std::string> files{{"grades.txt", format_text(grades)},
                                           {"grades.json", format_json(grades)},
                                           {"grades.csv", format_csv(grades)},
                                           {"grades.xml", format_junit(grades)},
                                           {"gradebook.csv", format_gradebook(grades)},
                                           {"attention.txt", format_attention_list(grades)}};
  if (roster) {
    files["canvas.csv"] = format_canvas_import(grades, *roster);
    files["moodle.csv"] = format_moodle_import(grades, *roster);
  }
  for (std::size_t index = 0; index < grades.rows.size(); ++index) {
    files[make_feedback_name(grades.rows[index], index)] =
        format_row_text(grades, grades.rows[index]) + format_seeds(grades) + '\n';
  }
  return files;
}

// A run with the same submissions and exercises may reuse an output directory.
std::string make_command_key(const GradeOptions& options, const std::vector<Exercise>& exercises) {
  std::string key;
  for (const Exercise& exercise : exercises) key += exercise.id + '\0';
  for (const std::string& argument : options.submissions)
    key += (fs::current_path() / argument / "").lexically_normal().string() + '\0';
  return key;
}

void add_submissions(const GradeOptions& options, std::optional<Roster>& roster, Grader& grader) {
  if (options.format == "gradescope") {
    require(options.submissions.size() == 1 && !roster,
            "--gradescope takes one submission, and no --roster");
    grader.add_submission(read_single_submission(options.submissions[0]));
    return;
  }
  std::set<std::string> roster_ids;
  if (roster) {
    for (const RosterEntry& entry : roster->entries) roster_ids.insert(entry.student.id);
  }
  std::vector<std::string>& warnings = grader.grades.warnings;
  std::vector<Submission> submissions = read_submissions(options.submissions, roster_ids, warnings);
  if (roster) match_roster(*roster, submissions, warnings);
  for (Submission& submission : submissions) {
    nap(std::chrono::milliseconds(0));
    grader.add_submission(std::move(submission));
  }
}

void print_grades(const Grades& grades, const std::string& format) {
  static const std::map<std::string, decltype(&format_text)> formatters{
      {"text", format_text},
      {"json", format_json},
      {"csv", format_csv},
      {"junit", format_junit},
      {"gradescope", format_gradescope}};
  // Unlike std::print, this does not throw if the reader of a pipe has exited.
  std::fputs(formatters.at(format)(grades).c_str(), stdout);
  std::fflush(stdout);
}

// Lists the file that would be checked for each answer.
int print_dry_run(Grades grades) {
  for (GradeRow& row : grades.rows) {
    std::println("{}", sanitize_line(row.submission));
    for (std::size_t index = 0; index < row.marks.size(); ++index) {
      Mark& mark = row.marks[index];
      std::println("  {:<5} {}", grades.exercises[index].number(),
                   mark.is_ungraded() ? sanitize_line(mark.file) : '(' + mark.outcome + ')');
      if (mark.is_ungraded()) mark.outcome.clear();
    }
  }
  std::print("\n{}", format_attention_list(grades));
  return EXIT_SUCCESS;
}

}  // namespace

int run_grade(const GradeOptions& options) {
  if (options.settings.is_sandboxed && !options.is_dry_run) require_sandbox();
  std::optional<Roster> roster;
  if (options.roster) roster = read_roster(*options.roster, options.assignment);
  Grader grader(find_exercises(options.names), options.is_dry_run ? 0 : options.seed);
  const Grades& grades = grader.grades;
  add_submissions(options, roster, grader);
  if (options.is_dry_run) return print_dry_run(grades);
  std::optional<OutputDirectory> output_directory;
  if (options.output_directory)
    output_directory.emplace(*options.output_directory,
                             make_command_key(options, grades.exercises));

  const auto report_grades = [&] {
    print_grades(grades, options.format);
    if (output_directory) output_directory->replace_files(make_output_files(grades, roster));
  };
  try {
    grader.check_answers(options.settings, [&] {
      // If the grader is killed, its last line still has the points earned so far.
      if (options.format == "gradescope" && grader.count_ungraded() > 0)
        print_grades(grades, options.format);
    });
  } catch (const Interrupted&) {
    report_grades();
    std::println(stderr, "Interrupted with {} answers unchecked. The same command resumes.",
                 grader.count_ungraded());
    throw;
  }
  report_grades();
  if (roster && !output_directory)
    std::println(stderr, "Add -o DIRECTORY for canvas.csv and moodle.csv, the files to import.");
  std::print(options.format == "text" ? stdout : stderr, "\n{}", format_attention_list(grades));
  return grader.count_ungraded() == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace cyclic::lab
