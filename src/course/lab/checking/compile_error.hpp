#pragma once

#include "diagnosis/scene.hpp"
#include "lab/exercise.hpp"

namespace cyclic::lab {

/// The diagnosis for the compiler's `output` on `answer`: the first error with its source line. An
/// error in a header is shown with the line of the answer that led to it. An include of a file
/// that is not given is `forbidden`, whether or not the compiler could see that file. Paths in
/// `output` are relative to `root`.
diagnosis::Diagnosis diagnose_compile_error(const fs::path& root, const fs::path& answer,
                                            const std::string& output);

}  // namespace cyclic::lab
