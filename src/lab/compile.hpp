#pragma once

#include <chrono>

#include "diagnosis/scene.hpp"
#include "lab/exercise.hpp"

namespace cyclic::lab {

/// How to compile an answer.
struct CompileOptions {
  bool for_debugger = false;           ///< With variables, and not only lines.
  bool warnings_are_errors = false;    ///< For the authors' own code.
  std::chrono::seconds patience{300};  ///< When to give the compiler up.
  bool sandboxed = false;              ///< Run the compiler and the linker in a sandbox.
  bool precompile = false;             ///< Precompile task.hpp, since many answers will follow.
};

/// What came of compiling an answer.
struct Compiled {
  std::optional<diagnosis::Diagnosis> fault;  ///< A compile error, or a rule that it breaks.
  std::vector<std::string> symbols;           ///< What it uses from outside.
};

/// Returns the object file of the exercise's check.cpp, from a cache keyed by its content, that of
/// the course's headers that it includes, and the compiler's options. Throws Error if it does not
/// compile, which is not the learner's fault.
fs::path compile_check(const Exercise& exercise);

/// Compiles `answer` with the sanitizers, and links it with the check into `library`, whose
/// directory must be empty: it gets the intermediate files.
Compiled compile_answer(const Exercise& exercise, const fs::path& answer, const fs::path& library,
                        const CompileOptions& options);

}  // namespace cyclic::lab
