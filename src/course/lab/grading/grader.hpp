#pragma once

#include <chrono>
#include <functional>
#include <map>

#include "course/lab/grading/grades.hpp"
#include "course/lab/grading/submission.hpp"

namespace cyclic::lab {

/// How the grader checks answers.
struct GraderSettings {
  int job_count = 0;          ///< How many answers to check at once; 0 for one on each core.
  int timeout_seconds = 600;  ///< For each answer.
  bool is_sandboxed = true;   ///< Whether answers are compiled and run in a sandbox.
};

/// Grades submissions, for `./lab grade` and `./lab submit` alike.
class Grader {
 public:
  /// Grades `exercises` with `seed`, or else with their saved seeds.
  Grader(std::vector<Exercise> exercises, std::optional<unsigned> seed);

  /// Appends a row. Its answers are `not-graded` until check_answers() has checked them.
  void add_submission(Submission submission);

  /// Takes the marks that earlier runs saved, and checks the other answers, equal ones once. Saves
  /// each reproducible mark at once, and then calls `on_progress` under a lock.
  /// @throws Interrupted after Ctrl-C; Error if the checker itself cannot be built.
  void check_answers(const GraderSettings& settings, const std::function<void()>& on_progress = {});

  /// The number of distinct answers that are still `not-graded`.
  [[nodiscard]] std::size_t count_ungraded() const;

  Grades grades;  ///< The marks so far.

 private:
  // A distinct answer, and the rows that have it.
  struct Task {
    std::size_t exercise_index = 0;
    std::string answer;
    std::vector<std::size_t> row_indices;
  };
  void assign_mark(const Task& task, const Mark& mark);

  std::vector<Task> tasks_;
  std::map<std::pair<std::size_t, std::string>, std::size_t> task_indices_;
};

}  // namespace cyclic::lab
