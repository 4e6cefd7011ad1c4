#include "course/lab/grading/import_formats.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "course/lab/grading/csv.hpp"
#include "course/lab/grading/text.hpp"

namespace cyclic::lab {
namespace {

std::string format_record(std::vector<std::string> fields) {
  for (std::string& field : fields) {
    if (!field.empty()) field = format_csv_field(sanitize_line(field));
  }
  return join_strings(fields, ",") + '\n';
}

// An assignment of 0 points is one whose points have not been set.
double get_max_grade(const Grades& grades, const Roster& roster) {
  return roster.max_grade.value_or(0) > 0 ? *roster.max_grade : grades.get_max_score();
}

std::string format_grade(const Grades& grades, const Roster& roster, std::size_t index) {
  const GradeRow& row = grades.rows[index];
  if (roster.entries[index].is_excused || std::ranges::any_of(row.marks, &Mark::is_ungraded))
    return "";
  const double grade = grades.get_total_score(row) * get_max_grade(grades, roster) /
                       std::max(1, grades.get_max_score());
  return std::format("{}", std::round(100 * grade) / 100);
}

std::string get_assignment_title(const Grades& grades, const Roster& roster) {
  if (!roster.assignment.empty()) return roster.assignment;
  return std::format("Cyclic {} to {}", grades.exercises.front().number(),
                     grades.exercises.back().number());
}

// A plain roster's ids are taken for the institution's, unless they are those of a download.
std::string get_sis_id(const Roster& roster, const RosterEntry& entry) {
  return roster.platform == Platform::none && entry.sis_id.empty() ? entry.student.id
                                                                   : entry.sis_id;
}

}  // namespace

std::string format_canvas_import(const Grades& grades, const Roster& roster) {
  std::string text = "Student,ID,SIS User ID,SIS Login ID,Section," +
                     format_record({get_assignment_title(grades, roster)}) +
                     std::format("Points Possible,,,,,{}\n", get_max_grade(grades, roster));
  for (std::size_t index = 0; index < roster.entries.size(); ++index) {
    const RosterEntry& entry = roster.entries[index];
    text += format_record(
        {entry.student.name, roster.platform == Platform::canvas ? entry.student.id : "",
         get_sis_id(roster, entry), entry.login.empty() ? entry.email : entry.login, entry.section,
         entry.is_excused ? "EX" : format_grade(grades, roster, index)});
  }
  return text;
}

std::string format_moodle_import(const Grades& grades, const Roster& roster) {
  const bool is_worksheet = roster.platform == Platform::moodle;
  std::string text = is_worksheet
                         ? "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n"
                         : "ID number,Full name,Username,Email address," +
                               format_record({get_assignment_title(grades, roster)});
  for (std::size_t index = 0; index < roster.entries.size(); ++index) {
    const RosterEntry& entry = roster.entries[index];
    const std::string grade = format_grade(grades, roster, index);
    text += is_worksheet ? format_record({"Participant " + entry.student.id, entry.student.name,
                                          grade, std::format("{}", get_max_grade(grades, roster)),
                                          entry.grade_modified})
                         : format_record({get_sis_id(roster, entry), entry.student.name,
                                          entry.login, entry.email, grade});
  }
  return text;
}

}  // namespace cyclic::lab
