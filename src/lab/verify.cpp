// For authors: starters fail, solutions pass, and wrong answers fail for the reason stated.
#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cstdio>

#include "course/lab/system/sandbox.hpp"
#include "cyclic/layout/error.hpp"
#include "lab/commands.hpp"
#include "lab/handout.hpp"
#include "lab/names.hpp"
#include "lab/progress.hpp"
#include "lab/report.hpp"

namespace cyclic::lab {
namespace {

std::string edited(std::string text, const Variant& variant) {
  for (const auto& [old_text, new_text] : variant.edits) {
    const std::size_t found = text.find(old_text);
    require(found != std::string::npos && text.find(old_text, found + 1) == std::string::npos, '"',
            variant.name, "\" replaces text that is not in the solution exactly once: ", old_text);
    text.replace(found, old_text.size(), new_text);
  }
  return text;
}

// Throws unless the answer passes or, given an expectation, fails in that way.
void try_answer(const Exercise& exercise, const std::string& name, const std::string& text,
                const std::optional<Expectation>& expected, bool warnings_are_errors = false) {
  const Scratch scratch;
  write_file(scratch.path() / "exercise.cpp", text);
  const CheckOptions options{.someone_waits = false,
                             .compile = {.warnings_are_errors = warnings_are_errors},
                             .sandboxed = std::getenv("CYCLIC_VERIFY_SANDBOX") != nullptr};
  const Verdict verdict = check_answer(exercise, scratch.path() / "exercise.cpp", options);
  const std::string report = verdict_text(exercise, verdict, options, false);
  if (std::getenv("CYCLIC_VERIFY_SHOW") != nullptr) fmt::print("---- {}\n{}", name, report);
  if (!expected) {
    require(!verdict.failure, name, " should pass.\n", report);
    return;
  }
  require(verdict.failure.has_value(), name, " should fail, but passes.");
  const std::string& kind = verdict.failure->diagnosis.kind;
  require(expected->kind.empty() ? kind != "compile-error" : kind == expected->kind, name,
          " should fail with ",
          expected->kind.empty() ? "something other than a compile error" : expected->kind, ".\n",
          report);
  require(verdict.failure->diagnosis.text.contains(expected->says), name, " should be told \"",
          expected->says, "\".\n", report);
}

void verify_one(const Exercise& exercise) {
  const std::vector<std::string> kinds{"write", "repair", "predict", "tune"};
  require(!exercise.title.empty() && std::ranges::count(kinds, exercise.kind) == 1,
          "it needs a title, and a kind: write, repair, predict or tune");
  require(exercise.hints.size() == 3, "it needs three hints");
  require(exercise.wrong.size() >= 2, "it needs at least two wrong answers");
  require(fs::exists(exercise.starter_file()), "it needs a copy of exercise.cpp called .starter");
  require(exercise.kind != "repair" || !exercise.starter.kind.empty(),
          "a repair says how its starter fails");

  const std::string solution = read_file(exercise.solution_file());
  try_answer(exercise, "the solution", solution, std::nullopt, true);
  try_answer(exercise, "the starter", read_file(exercise.starter_file()), exercise.starter, true);
  for (const Variant& variant : exercise.wrong) {
    require(!variant.expected.kind.empty(), '"', variant.name, "\" does not say what to expect");
    try_answer(exercise, '"' + variant.name + '"', edited(solution, variant), variant.expected);
  }
  for (const Variant& variant : exercise.right)
    try_answer(exercise, '"' + variant.name + '"', edited(solution, variant), std::nullopt);
}

}  // namespace

int verify(const std::vector<std::string>& names) {
  require(!is_handout(),
          "verify tries the authors' solutions, and this copy of the course is a handout without "
          "them. ",
          lab_command(), " check tries your answers.");
  const std::vector<Exercise> exercises = find_exercises(names);
  if (std::getenv("CYCLIC_VERIFY_SANDBOX") != nullptr) require_sandbox();
  build({"check-host"});
  std::atomic<int> failed = 0;
  // One exercise compiles while another runs.
  in_parallel(exercises.size(), 2, [&](std::size_t k) {
    const Exercise& exercise = exercises[k];
    try {
      verify_one(exercise);
      fmt::print("ok      {} ({} wrong answers){}\n", exercise.id, exercise.wrong.size(),
                 untouched(exercise)
                     ? ""
                     : "; exercise.cpp differs from .starter, which is what was tried");
    } catch (const Error& error) {
      ++failed;
      fmt::print("FAILED  {}: {}\n", exercise.id, error.what());
    }
    std::fflush(stdout);
  });
  fmt::print("{} passed, {} failed\n", exercises.size() - failed, failed.load());
  return failed == 0 && !exercises.empty() ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace cyclic::lab
