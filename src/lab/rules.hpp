#pragma once

#include "diagnosis/scene.hpp"
#include "lab/exercise.hpp"

// What an answer may not use. The rules read what the compiler saw, so a comment breaks none.
namespace cyclic::lab {

/// The diagnosis for an answer that includes `file`, which is not given.
diagnosis::Diagnosis diagnose_forbidden_include(const fs::path& file);

/// A `file` that is neither the system's nor in the chapter directory of `answer`. That directory
/// must be a copy that holds only the answer and its given headers.
std::optional<diagnosis::Diagnosis> forbidden_file(const fs::path& answer, const fs::path& file);

/// An answer that includes such a file, calls the library or the
/// checker, goes round the observer, or uses a function that the manifest forbids.
/// `dependencies` is the compiler's list of included files, in the form that Make reads.
std::optional<diagnosis::Diagnosis> broken_rule(const Exercise& exercise, const fs::path& answer,
                                                const std::string& dependencies,
                                                const std::vector<std::string>& symbols);

/// An answer that communicates in a way that the observer cannot count against a budget.
std::optional<diagnosis::Diagnosis> uncounted_traffic(const std::vector<std::string>& symbols);

}  // namespace cyclic::lab
