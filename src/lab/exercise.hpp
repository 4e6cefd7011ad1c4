#pragma once

#include "lab/config.hpp"

namespace cyclic::lab {

/// How an answer is expected to fail.
struct Expectation {
  std::string kind;  ///< The diagnosis; empty for any.
  std::string says;  ///< A phrase in its text; may be empty.
};

/// A change to the solution.
struct Variant {
  std::string name;  ///< What the change stands for.
  std::vector<std::pair<std::string, std::string>>
      edits;             ///< Text that occurs once, and its replacement.
  Expectation expected;  ///< Unused for a right answer.
};

/// An exercise's folder, and its manifest `exercise.toml`.
struct Exercise {
  std::string id;       ///< `04-gather-scatter/2-scatter`
  std::string chapter;  ///< `04-gather-scatter`
  fs::path folder;      ///< Where its files are.

  std::string title;                   ///< One line.
  std::string kind;                    ///< write, repair, predict or tune.
  std::vector<std::string> hints;      ///< From a nudge to nearly the answer.
  int points = 1;                      ///< What a grader gives for a pass.
  std::vector<int> ranks;              ///< The jobs of a check.
  int cases = 0;                       ///< The most cases in each.
  std::vector<std::string> forbidden;  ///< MPI functions that the answer may not use.
  Expectation starter;                 ///< How the untouched file fails.
  std::vector<Variant> wrong;          ///< Typical wrong answers.
  std::vector<Variant> right;          ///< Other right answers.
  bool whole_library = false;          ///< Whether its check needs more than `cyclic::core`.

  /// The file that the learner edits.
  [[nodiscard]] fs::path file() const { return folder / "exercise.cpp"; }
  /// That file as it was handed out.
  [[nodiscard]] fs::path starter_file() const { return folder / ".starter"; }
  /// The authors' answer.
  [[nodiscard]] fs::path solution_file() const { return folder / "solution.cpp"; }
  /// `4.2`
  [[nodiscard]] std::string number() const;
};

/// The manifest at `path` without the tables that quote the solution, and with at most
/// `max_hint_count` hints.
std::string manifest_for_students(const fs::path& path, std::size_t max_hint_count);

/// The directory of each exercise in the copy of the course at `root`, in the course's order.
std::vector<fs::path> find_exercise_directories(const fs::path& root);

/// Every exercise, in the course's order. Throws an Error with the file and line of any fault in an
/// exercise.toml or a chapter.toml, such as an unknown key or a value of the wrong type.
std::vector<Exercise> all_exercises();

}  // namespace cyclic::lab
