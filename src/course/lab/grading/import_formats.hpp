#pragma once

#include "course/lab/grading/grades.hpp"
#include "course/lab/grading/roster.hpp"

// The files that learning platforms import. Row i of the grades is that of the roster's entry i.
// Scores are scaled to the roster's maximum grade; that of a row with an unchecked answer is blank.
namespace cyclic::lab {

/// The CSV file that Canvas's lib/gradebook_importer.rb reads.
std::string format_canvas_import(const Grades& grades, const Roster& roster);

/// A grading worksheet if the roster has Moodle's participant ids. Otherwise a CSV file for
/// Moodle's gradebook import, which finds a student by ID number, user name or email address.
std::string format_moodle_import(const Grades& grades, const Roster& roster);

}  // namespace cyclic::lab
