#include "lab/report.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "cyclic/layout/error.hpp"
#include "draw/picture.hpp"

namespace cyclic::lab {
namespace {

std::string heading(const Exercise& exercise) {
  return concat(exercise.number(), ' ', exercise.title);
}

std::string case_line(const Exercise& exercise, const Failure& failure) {
  if (exercise.ranks == std::vector{1}) return failure.description;
  return concat(failure.ranks, failure.ranks == 1 ? " rank" : " ranks",
                failure.description.empty() ? "" : ", ", failure.description);
}

std::string printed_text(const std::string& printed) {
  return printed.empty() ? "" : "Your code printed:\n" + printed + '\n';
}

std::string pass_text(const Exercise& exercise, const Verdict& verdict,
                      const CheckOptions& options) {
  if (options.only)
    return concat(bold("This case passes."), " Check the rest with ", lab_command(), " check ",
                  exercise.number(), '\n');
  const std::string on_ranks = exercise.ranks == std::vector{1}
                                   ? ""
                                   : fmt::format(" on {} ranks", fmt::join(exercise.ranks, ", "));
  return concat(bold("Passed: " + heading(exercise)), " (", verdict.cases, " cases", on_ranks,
                ")\n");
}

}  // namespace

std::string bold(const std::string& text) {
  return draw::wants_colour() ? "\x1b[1m" + text + "\x1b[0m" : text;
}

std::string lab_command() {
  const std::string path = as_typed(config().source / "lab");
  return path == "lab" ? "./lab" : path;
}

std::string failure_text(const Exercise& exercise, const Failure& failure,
                         const std::string& lead) {
  const std::string which = failure.ranks == 0 ? "" : case_line(exercise, failure);
  return concat(which.empty() ? "" : lead + which + '\n', '\n', failure.diagnosis.text, "\n\n",
                printed_text(failure.printed));
}

std::string repeat_arguments(const Exercise& exercise, const Failure& failure) {
  return concat(" check ", exercise.number(), " --case ", failure.ranks, ':', failure.case_name,
                failure.seed == 0 ? "" : concat(" --seed ", failure.seed));
}

std::string verdict_text(const Exercise& exercise, const Verdict& verdict,
                         const CheckOptions& options, bool untouched) {
  if (!verdict.failure)
    return printed_text(verdict.printed) + pass_text(exercise, verdict, options);

  Failure failure = *verdict.failure;
  if (options.only) failure.printed = verdict.printed;
  std::string kind = failure.diagnosis.kind;
  std::ranges::replace(kind, '-', ' ');
  std::string text = untouched
                         ? concat(bold("Your turn: " + heading(exercise)),
                                  "\nThe task is at the top of ", as_typed(exercise.file()),
                                  "\nThis is how the starter falls short (", kind, ").\n")
                         : bold(concat("Not yet: ", heading(exercise), " (", kind, ')')) + '\n';
  text += failure_text(exercise, failure, options.only ? "Case: " : "Smallest failing case: ");
  if (failure.ranks > 0) {
    const std::string repeat = lab_command() + repeat_arguments(exercise, failure);
    text += concat("Just this case:  ", repeat, "\nIn gdb:          ", repeat, " --gdb ",
                   failure.diagnosis.world_rank, '\n');
  }
  if (exercise.hints.empty()) return text;
  return text + concat("A hint:          ", lab_command(), " hint ", exercise.number(), '\n');
}

std::string invitation(const Exercise& exercise) {
  return concat(bold("Your turn: " + heading(exercise)), "\n  read   ",
                as_typed(config().source / "chapters" / exercise.chapter / "README.md"),
                "  (best on the site: ", lab_command(), " docs --serve)\n  edit   ",
                as_typed(exercise.file()), "\n  check  ", lab_command(), " check ",
                exercise.number(), "  (or at every save: ", lab_command(), " watch)\n");
}

}  // namespace cyclic::lab
