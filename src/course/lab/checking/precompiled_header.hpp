#pragma once

#include <optional>

#include "lab/exercise.hpp"

namespace cyclic::lab {

/// The exercise's task.hpp, precompiled by `compiler`, which includes the answers' options. The
/// file is temporary, and lasts until the process exits. Thread-safe.
///
/// GCC uses it only in place of an `#include "task.hpp"` that begins the answer, and it declares
/// exactly what that line would: an answer with a missing #include fails with it and without it.
///
/// It costs a compilation and tens of megabytes, so there is none for an exercise's first request,
/// or for more than 16 exercises.
std::optional<fs::path> find_precompiled_header(const Exercise& exercise, const Command& compiler);

}  // namespace cyclic::lab
