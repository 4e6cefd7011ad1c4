#include "course/lab/grading/answers.hpp"

#include <algorithm>
#include <format>

#include "course/lab/grading/course_files.hpp"
#include "course/lab/grading/recognition.hpp"
#include "course/lab/grading/text.hpp"

namespace cyclic::lab {
namespace {

using diagnosis::Diagnosis;

// A source or text file of the submission.
struct Candidate {
  const SubmittedFile* file = nullptr;
  Recognition recognition;
  bool is_starter = false;  // Of an exercise that it is recognized as, apart from comments.

  [[nodiscard]] bool is_meant_for(const std::string& id) const {
    return recognition.primary_ids.contains(id) || recognition.fallback_ids.contains(id);
  }
  [[nodiscard]] bool is_unrecognized() const {
    return file->kind == FileKind::source && recognition.primary_ids.empty() &&
           recognition.fallback_ids.empty() && !recognition.is_foreign;
  }
};
using Candidates = std::vector<const Candidate*>;

Candidate make_candidate(const SubmittedFile& file) {
  const SourceOutline outline = outline_source(file.text);
  Candidate candidate{&file, recognize_file(file, outline)};
  candidate.is_starter =
      std::ranges::any_of(get_exercise_profiles(), [&](const ExerciseProfile& profile) {
        return candidate.is_meant_for(profile.exercise.id) &&
               outline.tokens == profile.starter_tokens;
      });
  return candidate;
}

// `./lab solution` prints the authors' answer, so a student may have saved it under any name. A
// name that marks the file as the student's own answer is respected.
bool is_solution_copy(const SubmittedFile& file, const ExerciseProfile& profile) {
  if (profile.solution.empty() || file.text != profile.solution) return false;
  const std::string stem = convert_to_lowercase(file.full_path.stem());
  return stem.contains("solution") ||
         !(stem.starts_with("exercise") || is_named_for(file.full_path, profile.exercise));
}

// Whether `file` is the solution.cpp of a checkout, of whichever version.
bool is_checkout_solution(const SubmittedFile& file, const Candidates& candidates,
                          const ExerciseProfile& profile) {
  const fs::path answer_path = file.full_path.parent_path() / "exercise.cpp";
  return file.full_path.filename() == "solution.cpp" &&
         (file.text == profile.solution || is_named_for(answer_path, profile.exercise)) &&
         std::ranges::any_of(candidates, [&](const Candidate* other) {
           return other->file->full_path == answer_path;
         });
}

// Keeps the candidates that satisfy `predicate`, unless none does.
template <class Predicate>
void prefer_candidates(Candidates& candidates, const Predicate& predicate) {
  if (std::ranges::any_of(candidates, predicate)) std::erase_if(candidates, std::not_fn(predicate));
}

Answer select_answer(const Candidates& candidates, const ExerciseProfile& profile,
                     std::vector<std::string>& warnings) {
  const Exercise& exercise = profile.exercise;
  Candidates best = candidates;
  prefer_candidates(best, [&](const Candidate* candidate) {
    return !is_checkout_solution(*candidate->file, candidates, profile);
  });
  const Candidates student_files = best;
  prefer_candidates(best, [](const Candidate* candidate) { return !candidate->is_starter; });
  prefer_candidates(
      best, [&](const Candidate* candidate) { return candidate->file->text != profile.starter; });
  prefer_candidates(best, [&](const Candidate* candidate) {
    return candidate->recognition.primary_ids.contains(exercise.id);
  });
  prefer_candidates(best, [&](const Candidate* candidate) {
    return !is_solution_copy(*candidate->file, profile);
  });

  const SubmittedFile& file = *best.front()->file;
  if (!best.front()->is_starter && std::ranges::any_of(best, [&](const Candidate* other) {
        return other->file->text != file.text;
      })) {
    std::vector<std::string> paths;
    for (const Candidate* candidate : best) paths.push_back(candidate->file->path);
    return {.fault = Diagnosis{
                "ambiguous",
                "These files differ, and each could be the answer:" + format_list(paths) +
                    "\nKeep one. If they are by different students, pass one argument for each."}};
  }

  for (const Candidate* other : candidates) {
    const std::set<std::string>& ids = other->recognition.primary_ids;
    const bool is_other_answer = !ids.empty() && !ids.contains(exercise.id);
    const bool is_known_solution =
        other->file->text == profile.solution && !std::ranges::contains(student_files, other);
    if (other->is_starter || is_other_answer || is_known_solution || other->file->text == file.text)
      continue;
    warnings.push_back(std::format("{}: graded {}, and not {}", exercise.number(),
                                   file.path.string(), other->file->path.string()));
  }
  Answer answer{file.path, file.text};
  if (!file.error.empty()) answer.fault = {"unreadable", file.error};
  if (file.text == profile.starter)
    answer.fault = {"not-started", answer.file + " is the starter, unchanged."};
  return answer;
}

// The files that were given to no exercise, by what is wrong with them.
struct UnusedFiles {
  std::vector<std::string> errors;
  std::vector<std::string> unrecognized;
  std::vector<std::string> others;
};

Diagnosis explain_absence(const ExerciseProfile& profile, const UnusedFiles& unused) {
  std::vector<std::string> names;
  for (const FunctionSignature& function : profile.functions) names.push_back(function.name + "()");
  std::string text = std::format("No file defines {}, or is named for exercise {}.",
                                 join_strings(names, " or "), profile.exercise.number());
  if (!unused.errors.empty())
    return {"unreadable", text + "\nThese could not be read:" + format_list(unused.errors)};
  if (!unused.unrecognized.empty()) {
    text += "\nThese C++ files answer no exercise:" + format_list(unused.unrecognized);
  } else if (!unused.others.empty()) {
    text += "\nThe submission has:" + format_list(unused.others);
  }
  return {"missing", text};
}

}  // namespace

SelectedAnswers select_answers(Submission submission, const std::vector<Exercise>& graded) {
  if (!submission.absence_reason.empty())
    return {{graded.size(), Answer{.fault = Diagnosis{"missing", submission.absence_reason}}}};
  remove_course_files(submission.files);
  const bool has_single_source =
      std::ranges::count(submission.files, FileKind::source, &SubmittedFile::kind) == 1;

  std::vector<Candidate> candidates;
  UnusedFiles unused;
  for (const SubmittedFile& file : submission.files) {
    unused.others.push_back(file.path);
    if (file.kind == FileKind::archive && !file.error.empty()) unused.errors.push_back(file.error);
    if (file.kind != FileKind::source && file.kind != FileKind::text) continue;
    Candidate& candidate = candidates.emplace_back(make_candidate(file));
    if (!candidate.is_unrecognized()) continue;
    if (has_single_source && graded.size() == 1) {
      candidate.recognition.fallback_ids = {graded[0].id};
    } else if (file.error.empty()) {
      unused.unrecognized.push_back(file.path);
    } else {
      unused.errors.push_back(file.error);
    }
  }

  SelectedAnswers result{.warnings = unused.errors};
  if (!unused.unrecognized.empty())
    result.warnings.push_back("these C++ files answer no exercise:" +
                              format_list(unused.unrecognized));
  for (const Exercise& exercise : graded) {
    const ExerciseProfile& profile = *std::ranges::find(
        get_exercise_profiles(), exercise.id, [](const auto& entry) { return entry.exercise.id; });
    Candidates matches;
    for (const Candidate& candidate : candidates) {
      if (candidate.is_meant_for(exercise.id)) matches.push_back(&candidate);
    }
    result.answers.push_back(matches.empty() ? Answer{.fault = explain_absence(profile, unused)}
                                             : select_answer(matches, profile, result.warnings));
  }
  return result;
}

}  // namespace cyclic::lab
