#pragma once

#include "course/lab/grading/grades.hpp"

// Names and feedback come from students, so every format keeps them as text: valid UTF-8, with
// nothing that a terminal or a spreadsheet would interpret.
namespace cyclic::lab {

/// One student's points, feedback and warnings, for a reader.
std::string format_row_text(const Grades& grades, const GradeRow& row);
/// The seeds of the run, as one line without its end.
std::string format_seeds(const Grades& grades);
/// The text of each row, and the seeds.
std::string format_text(const Grades& grades);
/// What the instructor should look at before releasing the grades.
std::string format_attention_list(const Grades& grades);

/// An array with one object for each student.
std::string format_json(const Grades& grades);
/// A line for each exercise of each student, with its feedback.
std::string format_csv(const Grades& grades);
/// CSV with a line for each student, and a column of points for each exercise.
std::string format_gradebook(const Grades& grades);
/// JUnit XML: a test suite for each student.
std::string format_junit(const Grades& grades);
/// Gradescope's results.json for the first row, on one line.
std::string format_gradescope(const Grades& grades);

}  // namespace cyclic::lab
