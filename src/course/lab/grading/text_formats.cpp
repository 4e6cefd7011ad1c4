#include <algorithm>
#include <format>
#include <map>

#include "course/lab/grading/formats.hpp"
#include "course/lab/grading/text.hpp"

namespace cyclic::lab {
namespace {

std::string format_warning(const std::string& warning, const std::string& indent) {
  return sanitize_lines(warning, indent) + '\n';
}

// One item for each outcome that the instructor may be able to resolve, and for each warning.
std::vector<std::string> list_attention_items(const Grades& grades, const GradeRow& row) {
  static const std::set<std::string> outcomes{"missing", "unreadable", "ambiguous", "out-of-time",
                                              "not-graded"};
  std::map<std::string, std::vector<std::string>> numbers_by_description;
  for (std::size_t index = 0; index < row.marks.size(); ++index) {
    const Mark& mark = row.marks[index];
    if (!outcomes.contains(mark.outcome)) continue;
    std::string description = mark.outcome;
    // Why an exercise has no file is in the row's warnings, and need not be repeated for each.
    const bool is_about_file = mark.outcome == "ambiguous" || !mark.file.empty();
    if (!row.absence_reason.empty() || (is_about_file && mark.outcome != "out-of-time"))
      description += ". " + mark.feedback;
    numbers_by_description[description].push_back(grades.exercises[index].number());
  }
  std::vector<std::string> items;
  for (const auto& [description, numbers] : numbers_by_description)
    items.push_back(join_strings(numbers, ", ") + ": " + description);
  items.append_range(row.warnings);
  return items;
}

}  // namespace

std::string format_row_text(const Grades& grades, const GradeRow& row) {
  std::string text = std::format("{}: {} of {} points{}\n", sanitize_line(row.submission),
                                 grades.get_total_score(row), grades.get_max_score(),
                                 row.student.is_late ? " (late)" : "");
  for (std::size_t index = 0; index < row.marks.size(); ++index) {
    const Exercise& exercise = grades.exercises[index];
    const Mark& mark = row.marks[index];
    text +=
        std::format("  {:<5} {}/{}  {:<14} {}\n", exercise.number(), grades.get_score(row, index),
                    exercise.points, mark.outcome, exercise.title);
    if (!mark.is_passed()) text += sanitize_lines(mark.feedback, "        ") + '\n';
  }
  for (const std::string& warning : row.warnings) text += format_warning("Note: " + warning, "  ");
  return text + '\n';
}

std::string format_seeds(const Grades& grades) {
  std::map<unsigned, std::vector<std::string>> numbers_by_seed;
  for (std::size_t index = 0; index < grades.seeds.size(); ++index)
    numbers_by_seed[grades.seeds[index]].push_back(grades.exercises[index].number());
  std::vector<std::string> options;
  for (const auto& [seed, numbers] : numbers_by_seed) {
    options.push_back(std::format("--seed {}", seed));
    if (numbers_by_seed.size() > 1) options.back() += " for " + join_strings(numbers, ",");
  }
  return "Graded with " + join_strings(options, " and ");
}

std::string format_text(const Grades& grades) {
  std::string text;
  for (const GradeRow& row : grades.rows) text += format_row_text(grades, row);
  return text + format_seeds(grades) + '\n';
}

std::string format_attention_list(const Grades& grades) {
  std::string text;
  for (const GradeRow& row : grades.rows) {
    for (const std::string& item : list_attention_items(grades, row))
      text += format_warning(sanitize_line(row.submission) + ": " + item, "  ");
  }
  for (const std::string& warning : grades.warnings) text += format_warning(warning, "  ");
  return text.empty() ? "Nothing needs attention.\n" : "Needs attention:\n" + text;
}

}  // namespace cyclic::lab
