#pragma once

#include <functional>
#include <optional>

#include "lab/exercise.hpp"

// A learner's progress is plain files under .progress/, described in docs/reference/lab.md.
namespace cyclic::lab {

/// Whether the learner's file is an answer that has passed the current check, and not failed since.
bool solved(const Exercise& exercise);

/// Whether the learner's file was solved until its check changed.
bool needs_recheck(const Exercise& exercise);

/// Whether the learner's file is still the starter, but for line ends and a byte order mark.
bool untouched(const Exercise& exercise);

/// What a verdict is about.
struct CheckedInputs {
  std::string answer;      ///< The text of the learner's file.
  std::string check_hash;  ///< From hash_check_inputs().

  bool operator==(const CheckedInputs&) const = default;  ///< Compares both.
};

/// The exercise's inputs as they are now. Call it before the check starts.
CheckedInputs read_checked_inputs(const Exercise& exercise);

/// Records the verdict on `inputs`, unless they have changed since they were read.
void record_verdict(const Exercise& exercise, const CheckedInputs& inputs, bool passed);

/// Makes each solved exercise whose id `is_affected` need a recheck. Reads no manifest.
void invalidate_passes(const std::function<bool(const fs::path&)>& is_affected);

/// Counts one more request for a hint, and returns how many hints may now be shown.
std::size_t reveal_hint(const Exercise& exercise);

/// Keeps a copy of the learner's file under a name of its own, and returns that.
fs::path keep_copy(const Exercise& exercise);

/// The first exercise that is not solved, looking from just past `after` and then from the start.
std::optional<Exercise> next_unsolved(const std::string& after = "");

}  // namespace cyclic::lab
