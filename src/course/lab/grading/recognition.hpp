#pragma once

#include "course/lab/grading/source_outline.hpp"
#include "course/lab/grading/submitted_files.hpp"
#include "lab/exercise.hpp"

// Decides which exercises a file answers. docs/instructors/submissions.md gives the rules.
namespace cyclic::lab {

/// What identifies an exercise's answers.
struct ExerciseProfile {
  Exercise exercise;                         ///< Its manifest.
  std::vector<FunctionSignature> functions;  ///< Those that an answer must define.
  std::string starter;                       ///< The file as it was handed out.
  std::vector<std::string> starter_tokens;   ///< Its code, without comments.
  std::string starter_title;                 ///< The starter's first line, if that is a comment.
  std::string solution;                      ///< The authors' answer; empty in a handout.
};

/// Returns the profile of every exercise of the course. They are read once.
const std::vector<ExerciseProfile>& get_exercise_profiles();

/// The ids of the exercises that a file is meant for.
struct Recognition {
  /// It defines their functions, or else it is named for them.
  std::set<std::string> primary_ids;
  /// It is their answer only if they have no other: it has their function as a helper or with
  /// another signature, their starter's first line, or their directory.
  std::set<std::string> fallback_ids;
  /// Whether it is in the directory of an exercise that this copy of the course does not have.
  bool is_foreign = false;
};

/// Recognizes `file`, whose text has the given `outline`.
Recognition recognize_file(const SubmittedFile& file, const SourceOutline& outline);

/// Whether the name of `path` refers to `exercise`, as `4.2.cpp`, `lab_4_2 (1).cpp`,
/// `2-scatter.cpp` and `2-scatter/exercise.cpp` do.
bool is_named_for(const fs::path& path, const Exercise& exercise);

}  // namespace cyclic::lab
