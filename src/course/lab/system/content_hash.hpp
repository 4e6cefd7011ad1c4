#pragma once

#include <string>
#include <string_view>

#include "lab/exercise.hpp"

// Cache keys that depend on the content of files, and never on their modification times.
namespace cyclic::lab {

/// The 128-bit FNV-1a hash of `text`, as 32 hexadecimal digits. It is the same on every machine and
/// in every release, and is not cryptographic.
std::string hash_text(std::string_view text);

/// A hash of the names and contents of `files`, in order. It ignores their directories, and whether
/// their lines end in LF or CRLF.
std::string hash_files(const std::vector<fs::path>& files);

/// A hash of what decides the verdicts of `exercise`: check.cpp, its given headers, and the
/// manifest's `ranks`, `cases`, `forbid` and `whole_library`. A checkout and its handout agree.
std::string hash_check_inputs(const Exercise& exercise);

}  // namespace cyclic::lab
