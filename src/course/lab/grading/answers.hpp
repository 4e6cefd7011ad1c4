#pragma once

#include "course/lab/grading/submission.hpp"
#include "diagnosis/scene.hpp"
#include "lab/exercise.hpp"

namespace cyclic::lab {

/// What a submission holds for one exercise.
struct Answer {
  std::string file;                           ///< Its path in the submission, if there is one.
  std::string text;                           ///< The decoded source.
  std::optional<diagnosis::Diagnosis> fault;  ///< Why there is nothing to check, if so.
};

/// A submission's answers.
struct SelectedAnswers {
  std::vector<Answer> answers;        ///< One for each graded exercise.
  std::vector<std::string> warnings;  ///< Files that might be answers, and were not used.
};

/// Selects the answer to each of the `graded` exercises from the files of `submission`.
SelectedAnswers select_answers(Submission submission, const std::vector<Exercise>& graded);

}  // namespace cyclic::lab
