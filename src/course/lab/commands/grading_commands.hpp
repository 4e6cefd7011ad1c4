#pragma once

#include <optional>
#include <string>
#include <vector>

#include "course/lab/grading/grader.hpp"

namespace cyclic::lab {

class Menu;

/// The options of `./lab grade`.
struct GradeOptions {
  std::vector<std::string> submissions;  ///< Bulk downloads, or a path for each student.
  std::vector<std::string> names;        ///< Exercises and chapters; empty for all.
  std::string format = "text";  ///< For standard output: also json, csv, junit or gradescope.
  std::optional<std::string> output_directory;  ///< Gets every format, and the feedback files.
  std::optional<std::string> roster;            ///< A CSV file that lists the class.
  std::string assignment;                       ///< The assignment's title in Canvas.
  std::optional<unsigned> seed;                 ///< Overrides the exercises' saved seeds.
  bool is_dry_run = false;                      ///< Only list the files that would be checked.
  GraderSettings settings;                      ///< How to check.
};
/// Runs `./lab grade`. Returns 1 if the grader failed on an answer, and otherwise 0.
int run_grade(const GradeOptions& options);

/// The options of `./lab submit`.
struct SubmitOptions {
  std::vector<std::string> names;          ///< Exercises and chapters.
  std::string archive = "submission.zip";  ///< The file to write.
};
/// Runs `./lab submit`. Returns 1 if the grader failed on an answer, and otherwise 0.
int run_submit(const SubmitOptions& options);

/// Registers the commands that grade answers.
void add_grading_commands(Menu& menu);

}  // namespace cyclic::lab
