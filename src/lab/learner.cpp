// The commands that work on exercises.
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "cyclic/layout/error.hpp"
#include "draw/picture.hpp"
#include "lab/commands.hpp"
#include "lab/names.hpp"
#include "lab/progress.hpp"
#include "lab/report.hpp"

namespace cyclic::lab {
namespace {

constexpr const char* all_solved = "Every exercise is solved.\n";

std::optional<Exercise> named_or_next(const std::string& name) {
  std::optional<Exercise> exercise = name.empty() ? next_unsolved() : find_exercise(name);
  if (!exercise) fmt::print("{}", all_solved);
  return exercise;
}

// Checks the learner's file, prints the verdict and returns whether it passed.
bool check_and_report(const Exercise& exercise, const CheckOptions& options) {
  require(fs::exists(exercise.file()), as_typed(exercise.file()), " is missing; ", lab_command(),
          " reset ", exercise.number(), " brings the starter back");
  const CheckedInputs inputs = read_checked_inputs(exercise);
  const bool was_untouched = untouched(exercise);
  const Verdict verdict = check_answer(exercise, exercise.file(), options);
  fmt::print("{}", verdict_text(exercise, verdict, options, was_untouched));
  // One case can fail an answer, but cannot pass it.
  if (verdict.failure || !options.only)
    record_verdict(exercise, inputs, /*passed=*/!verdict.failure);
  return !verdict.failure;
}

// Compares contents, since neither change notices nor time stamps can be trusted on WSL.
void await_save(const Exercise& exercise, const std::string& checked) {
  std::fflush(stdout);
  for (std::string before = checked;;) {
    nap(std::chrono::milliseconds(40));
    const std::string now = read_file(exercise.file());
    // Editors empty or remove a file for a moment as they save it.
    if (now != checked && now == before && !now.empty()) return;
    before = now;
  }
}

}  // namespace

int welcome() {
  build({"tour", "check-host"});
  const int status = Process(launcher(6) + Command{config().tour}).wait();
  require(status == 0, "the six-rank program failed; ", lab_command(),
          " doctor looks for the cause");
  const std::vector<Exercise> exercises = all_exercises();
  fmt::print("\nProgress: {} of {} exercises solved ({} list shows them all).\n",
             std::ranges::count_if(exercises, solved), exercises.size(), lab_command());
  const std::optional<Exercise> next = next_unsolved();
  fmt::print("{}", next ? invitation(*next) : all_solved);
  return EXIT_SUCCESS;
}

int check(const std::string& name, const CheckOptions& options, std::optional<int> debugged_rank) {
  const std::optional<Exercise> exercise = named_or_next(name);
  if (!exercise) return EXIT_SUCCESS;
  build({"check-host"});
  if (debugged_rank)
    return debug_answer(*exercise, options.only.value(), *debugged_rank, options.seed);
  if (!check_and_report(*exercise, options)) return EXIT_FAILURE;
  if (!options.only) {
    const std::optional<Exercise> next = next_unsolved(exercise->id);
    fmt::print("\n{}", next ? invitation(*next) : all_solved);
  }
  return EXIT_SUCCESS;
}

int watch(const std::string& name) {
  std::optional<Exercise> exercise = named_or_next(name);
  build({"check-host"});
  while (exercise) {
    const std::string checked = read_file(exercise->file());
    if (check_and_report(*exercise, {})) {
      exercise = next_unsolved(exercise->id);
      fmt::print("\n{}", exercise ? "" : all_solved);
      std::fflush(stdout);
      continue;
    }
    fmt::print("\nWatching {}; Ctrl-C stops.\n", as_typed(exercise->file()));
    await_save(*exercise, checked);
    fmt::print("{}Checking...\n", draw::wants_colour() ? "\x1b[H\x1b[2J" : "\n");
    std::fflush(stdout);
  }
  return EXIT_SUCCESS;
}

int hint(const std::string& name) {
  const std::optional<Exercise> exercise = named_or_next(name);
  if (!exercise) return EXIT_SUCCESS;
  const std::size_t shown = reveal_hint(*exercise);
  for (std::size_t k = 0; k < shown; ++k) {
    const std::string& text = exercise->hints[k];
    fmt::print(
        "{}\n{}\n\n",
        bold(concat("Hint ", k + 1, " of ", exercise->hints.size(), " for ", exercise->number())),
        text.substr(0, text.find_last_not_of('\n') + 1));
  }
  if (shown < exercise->hints.size()) {
    fmt::print("The next hint: {} hint {}\n", lab_command(), exercise->number());
  } else if (fs::exists(exercise->solution_file())) {
    fmt::print("The whole answer: {} solution {}\n", lab_command(), exercise->number());
  } else {
    fmt::print("This copy of the course has no {}hints for {}.\n", shown > 0 ? "more " : "",
               exercise->number());
  }
  return EXIT_SUCCESS;
}

int solution(const std::string& name) {
  const Exercise exercise = find_exercise(name);
  require(fs::exists(exercise.solution_file()),
          "this copy of the course is a handout, with no solutions. Try ", lab_command(), " hint ",
          exercise.number(), ", or ask your instructor.");
  fmt::print("{}", read_file(exercise.solution_file()));
  return EXIT_SUCCESS;
}

int reset(const std::string& name) {
  const Exercise exercise = find_exercise(name);
  require(fs::exists(exercise.starter_file()), as_typed(exercise.starter_file()),
          " is missing, so there is nothing to go back to");
  if (fs::exists(exercise.file()) && !untouched(exercise))
    fmt::print("Your version is kept as {}\n", as_typed(keep_copy(exercise)));
  write_file(exercise.file(), read_file(exercise.starter_file()));
  fmt::print("{} is the starter again.\n", as_typed(exercise.file()));
  return EXIT_SUCCESS;
}

}  // namespace cyclic::lab
