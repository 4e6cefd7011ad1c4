#pragma once

#include <optional>

#include "course/lab/grading/grades.hpp"

// What the grader keeps between runs, in the checkout's .progress/grading, or in the directory
// that CYCLIC_GRADING_DIRECTORY names.
namespace cyclic::lab {

/// Returns the saved seed of each of `exercises`. Those that have none get one new random seed, so
/// the feedback on one assignment does not reveal the seed of the next.
/// A seed that cannot be saved is derived from the installation instead.
std::vector<unsigned> load_or_create_seeds(const std::vector<Exercise>& exercises);

/// The marks of earlier runs, keyed by everything that decides a mark.
class ResultCache {
 public:
  /// Hashes the checks of `grades.exercises`, their seeds, and the checker's sources and toolchain.
  ResultCache(const Grades& grades, bool is_sandboxed);

  /// The saved outcome and feedback of `answer`, if there are any.
  [[nodiscard]] std::optional<Mark> load_mark(std::size_t exercise_index,
                                              const std::string& answer) const;
  /// Saves `mark` atomically, and returns whether it could. Thread-safe for distinct answers.
  [[nodiscard]] bool save_mark(std::size_t exercise_index, const std::string& answer,
                               const Mark& mark) const;

 private:
  std::vector<fs::path> directories_;  // One for each exercise.
};

}  // namespace cyclic::lab
