#include "course/lab/grading/grader.hpp"

#include <algorithm>
#include <mutex>
#include <print>
#include <thread>

#include "course/lab/grading/answers.hpp"
#include "course/lab/grading/grader_state.hpp"
#include "cyclic/layout/error.hpp"
#include "lab/report.hpp"

namespace cyclic::lab {
namespace {

// A failure here is no student's fault, and ends the run before anyone has lost a point.
void prepare_checks(const std::set<const Exercise*>& exercise_set, int thread_count) {
  const std::vector exercises(exercise_set.begin(), exercise_set.end());
  if (exercises.empty()) return;
  build({"check-host"});
  if (std::ranges::any_of(exercises, &Exercise::whole_library)) build({"cyclic"});
  setenv("CYCLIC_ALREADY_BUILT", "1", 1);
  in_parallel(exercises.size(), thread_count,
              [&](std::size_t index) { compile_check(*exercises[index]); });
  setenv("CCACHE_DISABLE", "1", 1);  // No answer is compiled twice.
}

// Whether the answer alone causes `fault`, and not a clock, a full disk or a killed process.
bool is_reproducible(const diagnosis::Diagnosis& fault) {
  if (fault.kind == "compile-error")
    return fault.text.starts_with("exercise.cpp:") && !fault.text.contains("fatal error");
  return !fault.slow_to_show && fault.kind != "out-of-time" && fault.kind != "early-exit";
}

std::string format_feedback(const Exercise& exercise, const Failure& failure) {
  std::string text = failure_text(exercise, failure, "Failing case: ");
  constexpr std::size_t max_length = 16'000;  // A spreadsheet's cell holds 32,767 characters.
  if (text.size() > max_length) text = text.substr(0, max_length) + " [truncated]\n\n";
  if (failure.ranks > 0) text += "Just this case: ./lab" + repeat_arguments(exercise, failure);
  text.erase(text.find_last_not_of('\n') + 1);
  return text.substr(text.starts_with('\n') ? 1 : 0);
}

struct CheckResult {
  Mark mark;
  bool is_reproducible = false;
};

CheckResult check_source(const Exercise& exercise, const std::string& source,
                         const CheckOptions& options) try {
  const Scratch scratch;
  const fs::path copy = scratch.path() / "exercise.cpp";
  write_file(copy, source);
  const Verdict verdict = check_answer(exercise, copy, options);
  if (!verdict.failure) return {{"passed", std::format("All {} cases pass.", verdict.cases)}, true};
  const Failure& failure = *verdict.failure;
  return {{failure.diagnosis.kind, format_feedback(exercise, failure)},
          is_reproducible(failure.diagnosis)};
} catch (const std::exception& error) {
  return {{"not-graded", std::format("The grader failed: {}", error.what())}};
}

}  // namespace

Grader::Grader(std::vector<Exercise> exercises, std::optional<unsigned> seed)
    : grades{.exercises = std::move(exercises)} {
  require(!grades.exercises.empty(), "there is no exercise in ", course_folder().string());
  grades.seeds =
      seed ? std::vector(grades.exercises.size(), *seed) : load_or_create_seeds(grades.exercises);
}

void Grader::add_submission(Submission submission) {
  GradeRow row{submission.label, submission.student, submission.absence_reason};
  auto [answers, warnings] = select_answers(std::move(submission), grades.exercises);
  row.warnings = std::move(warnings);
  for (std::size_t index = 0; index < answers.size(); ++index) {
    const Answer& answer = answers[index];
    if (answer.fault) {
      row.marks.push_back({answer.fault->kind, answer.fault->text, answer.file});
      continue;
    }
    row.marks.push_back({"not-graded", "The grader has not checked this yet.", answer.file});
    const auto [entry, is_new] = task_indices_.try_emplace({index, answer.text}, tasks_.size());
    if (is_new) tasks_.push_back({index, answer.text});
    tasks_[entry->second].row_indices.push_back(grades.rows.size());
  }
  grades.rows.push_back(std::move(row));
}

void Grader::check_answers(const GraderSettings& settings,
                           const std::function<void()>& on_progress) {
  const ResultCache cache(grades, settings.is_sandboxed);
  std::vector<const Task*> pending;
  std::set<const Exercise*> exercises;
  for (const Task& task : tasks_) {
    if (const auto mark = cache.load_mark(task.exercise_index, task.answer)) {
      assign_mark(task, *mark);
    } else {
      pending.push_back(&task);
      exercises.insert(&grades.exercises[task.exercise_index]);
    }
  }
  const int core_count = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  const int thread_count = settings.job_count > 0 ? settings.job_count : core_count;
  setenv("NO_COLOR", "1", 1);
  prepare_checks(exercises, thread_count);
  std::println(stderr, "Answers to check: {}, up to {} at once. Already checked: {}",
               pending.size(), thread_count, tasks_.size() - pending.size());

  const std::chrono::seconds timeout(settings.timeout_seconds);
  std::mutex mutex;
  std::size_t done_count = 0;
  in_parallel(pending.size(), thread_count, [&](std::size_t index) {
    const Task& task = *pending[index];
    const CheckResult result = check_source(grades.exercises[task.exercise_index], task.answer,
                                            {.seed = grades.seeds[task.exercise_index],
                                             .someone_waits = false,
                                             .compile = {.patience = timeout},
                                             .time_limit = timeout,
                                             .sandboxed = settings.is_sandboxed});
    // A signal that stops the grader may have killed the check first, so its mark is discarded.
    nap(std::chrono::milliseconds(0));
    const bool has_save_failed =
        result.is_reproducible && !cache.save_mark(task.exercise_index, task.answer, result.mark);
    const std::scoped_lock lock(mutex);
    assign_mark(task, result.mark);
    const std::string warning =
        "Results could not be saved, so another run checks the answers again. Set "
        "CYCLIC_GRADING_DIRECTORY to a writable directory.";
    if (has_save_failed && !std::ranges::contains(grades.warnings, warning))
      grades.warnings.push_back(warning);
    if (++done_count % 10 == 0)
      std::println(stderr, "Checked {} of {}", done_count, pending.size());
    if (on_progress) on_progress();
  });
}

std::size_t Grader::count_ungraded() const {
  return std::ranges::count_if(tasks_, [&](const Task& task) {
    return grades.rows[task.row_indices.front()].marks[task.exercise_index].is_ungraded();
  });
}

void Grader::assign_mark(const Task& task, const Mark& mark) {
  for (const std::size_t row_index : task.row_indices) {
    Mark& target = grades.rows[row_index].marks[task.exercise_index];
    target = {mark.outcome, mark.feedback, target.file};
  }
}

}  // namespace cyclic::lab
