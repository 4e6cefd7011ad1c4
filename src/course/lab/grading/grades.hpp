#pragma once

#include "course/lab/grading/platform_names.hpp"
#include "lab/exercise.hpp"

namespace cyclic::lab {

/// The grade of one answer.
struct Mark {
  std::string outcome;   ///< `passed`, or the kind of fault.
  std::string feedback;  ///< For the student.
  std::string file;      ///< Which of the submission's files was graded, if any.

  /// Whether it earns the exercise's points.
  [[nodiscard]] bool is_passed() const { return outcome == "passed"; }
  /// Whether the answer is unchecked, through no fault of the student.
  [[nodiscard]] bool is_ungraded() const { return outcome == "not-graded"; }
};

/// One student's grades.
struct GradeRow {
  std::string submission;             ///< The submission's label.
  Student student;                    ///< Whose it is.
  std::string absence_reason;         ///< Why there is no submission, if there is none.
  std::vector<Mark> marks;            ///< One for each exercise.
  std::vector<std::string> warnings;  ///< About files that were not used.
};

/// All grades of one run.
struct Grades {
  std::vector<Exercise> exercises;    ///< What was graded.
  std::vector<unsigned> seeds;        ///< For each exercise, the seed of the second sample.
  std::vector<GradeRow> rows;         ///< One for each student.
  std::vector<std::string> warnings;  ///< For the instructor only.

  /// The points of `row` for one exercise.
  [[nodiscard]] int get_score(const GradeRow& row, std::size_t exercise_index) const {
    return row.marks[exercise_index].is_passed() ? exercises[exercise_index].points : 0;
  }
  /// The points of `row` for all exercises.
  [[nodiscard]] int get_total_score(const GradeRow& row) const {
    int total = 0;
    for (std::size_t index = 0; index < exercises.size(); ++index) total += get_score(row, index);
    return total;
  }
  /// The points of a row in which every answer passes.
  [[nodiscard]] int get_max_score() const {
    int total = 0;
    for (const Exercise& exercise : exercises) total += exercise.points;
    return total;
  }
};

}  // namespace cyclic::lab
