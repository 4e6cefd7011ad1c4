#pragma once

#include "lab/check_job.hpp"
#include "lab/compile.hpp"

namespace cyclic::lab {

/// One case of a check.
struct CaseId {
  int ranks = 1;     ///< The size of the job.
  std::string name;  ///< Its choices.
};

/// Reads `6:0.2.1`. Throws Error for anything else.
CaseId parse_case(const std::string& text);

/// How to check.
struct CheckOptions {
  unsigned seed = 0;           ///< Chooses the sample of cases, and the matrix's values.
  std::optional<CaseId> only;  ///< Run just this case.
  bool someone_waits = true;   ///< Start all jobs at once, and look for a simpler failing case.
  CompileOptions compile;      ///< For the answer.
  /// For a grader: a limit on the whole check. It then runs the cases of seed 0 too, so that
  /// nothing passes that fails at home.
  std::optional<std::chrono::seconds> time_limit;
  bool sandboxed = false;  ///< Compile, link and run the answer in a sandbox.
};

/// The outcome of a check.
struct Verdict {
  std::optional<Failure> failure;  ///< None for a pass.
  std::size_t cases = 0;           ///< How many ran.
  std::string printed;             ///< All that a single case printed.
};

/// Compiles `answer`, and runs it through the exercise's cases on more and more ranks.
Verdict check_answer(const Exercise& exercise, const fs::path& answer, const CheckOptions& options);

/// Runs one case with gdb on one rank, stopped as the learner's code begins. Returns gdb's status.
int debug_answer(const Exercise& exercise, const CaseId& which, int rank, unsigned seed);

}  // namespace cyclic::lab
