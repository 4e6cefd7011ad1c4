#include <algorithm>
#include <format>
#include <nlohmann/json.hpp>

#include "course/lab/grading/csv.hpp"
#include "course/lab/grading/formats.hpp"
#include "course/lab/grading/text.hpp"

namespace cyclic::lab {
namespace {

using Json = nlohmann::ordered_json;

Json make_tests_json(const Grades& grades, const GradeRow& row) {
  Json tests = Json::array();
  for (std::size_t index = 0; index < row.marks.size(); ++index) {
    const Exercise& exercise = grades.exercises[index];
    const Mark& mark = row.marks[index];
    tests.push_back({{"id", exercise.id},
                     {"number", exercise.number()},
                     {"name", exercise.title},
                     {"score", grades.get_score(row, index)},
                     {"max_score", exercise.points},
                     {"status", mark.is_passed() ? "passed" : "failed"},
                     {"outcome", mark.outcome},
                     {"file", sanitize_line(mark.file)},
                     {"seed", grades.seeds[index]},
                     {"output", sanitize_lines(mark.feedback)}});
  }
  return tests;
}

std::string quote_line(const std::string& text) { return format_csv_field(sanitize_line(text)); }

// The last columns of each CSV format.
constexpr const char* student_columns = ",student_id,name,late\n";

std::string format_student_fields(const Student& student) {
  return std::format(",{},{},{}\n", quote_line(student.id), quote_line(student.name),
                     student.is_late);
}

std::string escape_xml(const std::string& text) {
  std::string result;
  for (const char character : text) {
    const bool is_special = std::string_view("<>&\"'").contains(character);
    result += is_special ? std::format("&#{};", int{character}) : std::string(1, character);
  }
  return result;
}

}  // namespace

std::string format_json(const Grades& grades) {
  Json rows = Json::array();
  for (const GradeRow& row : grades.rows) {
    Json warnings = Json::array();
    for (const std::string& warning : row.warnings) warnings.push_back(sanitize_lines(warning));
    rows.push_back({{"submission", sanitize_line(row.submission)},
                    {"student_id", sanitize_line(row.student.id)},
                    {"name", sanitize_line(row.student.name)},
                    {"late", row.student.is_late},
                    {"score", grades.get_total_score(row)},
                    {"max_score", grades.get_max_score()},
                    {"seed", grades.seeds.front()},
                    {"tests", make_tests_json(grades, row)},
                    {"warnings", warnings}});
  }
  return rows.dump(2) + '\n';
}

std::string format_csv(const Grades& grades) {
  std::string text = "submission,exercise,score,max_score,outcome,seed,file,feedback";
  text += student_columns;
  for (const GradeRow& row : grades.rows) {
    for (std::size_t index = 0; index < row.marks.size(); ++index) {
      const Exercise& exercise = grades.exercises[index];
      const Mark& mark = row.marks[index];
      text += std::format("{},{},{},{},{},{},{},{}{}", quote_line(row.submission),
                          quote_line(exercise.id), grades.get_score(row, index), exercise.points,
                          quote_line(mark.outcome), grades.seeds[index], quote_line(mark.file),
                          format_csv_field(sanitize_lines(mark.feedback)),
                          format_student_fields(row.student));
    }
  }
  return text;
}

std::string format_gradebook(const Grades& grades) {
  std::string text = "submission,score,max_score";
  for (const Exercise& exercise : grades.exercises) text += ',' + quote_line(exercise.id);
  text += student_columns;
  for (const GradeRow& row : grades.rows) {
    text += std::format("{},{},{}", quote_line(row.submission), grades.get_total_score(row),
                        grades.get_max_score());
    for (std::size_t index = 0; index < row.marks.size(); ++index)
      text += std::format(",{}", grades.get_score(row, index));
    text += format_student_fields(row.student);
  }
  return text;
}

std::string format_junit(const Grades& grades) {
  std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
  for (const GradeRow& row : grades.rows) {
    const std::string name = escape_xml(sanitize_line(row.submission));
    const auto error_count = std::ranges::count_if(row.marks, &Mark::is_ungraded);
    const auto failure_count =
        std::ssize(row.marks) - error_count - std::ranges::count_if(row.marks, &Mark::is_passed);
    text += std::format(R"(  <testsuite name="{}" tests="{}" failures="{}" errors="{}">
    <properties>
      <property name="score" value="{}"/>
      <property name="max_score" value="{}"/>
      <property name="seed" value="{}"/>
    </properties>
)",
                        name, row.marks.size(), failure_count, error_count,
                        grades.get_total_score(row), grades.get_max_score(), grades.seeds.front());
    for (std::size_t index = 0; index < row.marks.size(); ++index) {
      const Mark& mark = row.marks[index];
      text += std::format("    <testcase classname=\"{}\" name=\"{}\">\n", name,
                          escape_xml(grades.exercises[index].id));
      if (!mark.is_passed()) {
        text += std::format(
            "      <{0} message=\"{1}\">{2}</{0}>\n", mark.is_ungraded() ? "error" : "failure",
            escape_xml(sanitize_line(mark.outcome)), escape_xml(sanitize_lines(mark.feedback)));
      }
      text += std::format("      <system-out>{} of {} points</system-out>\n    </testcase>\n",
                          grades.get_score(row, index), grades.exercises[index].points);
    }
    text += "  </testsuite>\n";
  }
  return text + "</testsuites>\n";
}

std::string format_gradescope(const Grades& grades) {
  const GradeRow& row = grades.rows.front();
  Json tests = make_tests_json(grades, row);
  for (Json& test : tests) {
    for (const char* key : {"id", "outcome", "file", "seed"}) {
      test["extra_data"][key] = Json(test[key]);
      test.erase(key);
    }
  }
  std::string output = format_seeds(grades);
  for (const std::string& warning : row.warnings) output += "\nNote: " + sanitize_lines(warning);
  const Json results{{"score", grades.get_total_score(row)},
                     {"output", output},
                     {"output_format", "text"},
                     {"test_output_format", "text"},
                     {"test_name_format", "text"},
                     {"tests", tests}};
  return results.dump() + '\n';
}

}  // namespace cyclic::lab
