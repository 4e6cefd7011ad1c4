#include "lab/progress.hpp"

#include <algorithm>

#include "course/lab/system/content_hash.hpp"
#include "cyclic/layout/error.hpp"
#include "lab/files.hpp"

namespace cyclic::lab {
namespace {

fs::path progress_of(const Exercise& exercise) {
  return course_folder() / ".progress" / exercise.id;
}

// The file `check` beside passed.cpp holds the hash of the check that it passed, or one of these.
// Version 0.2.0 wrote no such file.
constexpr const char* failed_status = "failed";
constexpr const char* outdated_status = "outdated";

// The content of that file, if the learner's file is the answer that last passed.
std::optional<std::string> read_pass_status(const Exercise& exercise) {
  const std::string passed = read_source_text(progress_of(exercise) / "passed.cpp");
  if (passed.empty() || passed != read_source_text(exercise.file())) return std::nullopt;
  return read_file(progress_of(exercise) / "check");
}

}  // namespace

bool solved(const Exercise& exercise) {
  const std::optional<std::string> status = read_pass_status(exercise);
  return status && (status->empty() || status == hash_check_inputs(exercise));
}

bool needs_recheck(const Exercise& exercise) {
  const std::optional<std::string> status = read_pass_status(exercise);
  return status && status != failed_status && !solved(exercise);
}

bool untouched(const Exercise& exercise) {
  return read_source_text(exercise.file()) == read_source_text(exercise.starter_file());
}

CheckedInputs read_checked_inputs(const Exercise& exercise) {
  return {read_source_text(exercise.file()), hash_check_inputs(exercise)};
}

void record_verdict(const Exercise& exercise, const CheckedInputs& inputs, bool passed) {
  // If a file changed meanwhile, there is no telling which version the compiler read.
  if (read_checked_inputs(exercise) != inputs) return;
  if (passed) {
    write_file(progress_of(exercise) / "passed.cpp", read_file(exercise.file()));
    write_file(progress_of(exercise) / "check", inputs.check_hash);
  } else if (read_pass_status(exercise)) {
    write_file(progress_of(exercise) / "check", failed_status);
  }
}

void invalidate_passes(const std::function<bool(const fs::path&)>& is_affected) {
  for (const fs::path& chapter : sorted_entries(course_folder() / ".progress")) {
    for (const fs::path& directory : sorted_entries(chapter)) {
      if (fs::exists(directory / "passed.cpp") && read_file(directory / "check") != failed_status &&
          is_affected(chapter.filename() / directory.filename())) {
        write_file(directory / "check", outdated_status);
      }
    }
  }
}

std::size_t reveal_hint(const Exercise& exercise) {
  const fs::path file = progress_of(exercise) / "hints";
  const std::size_t seen = std::max(0, std::atoi(read_file(file).c_str()));
  const std::size_t shown = std::min(seen + 1, exercise.hints.size());
  write_file(file, concat(shown, '\n'));
  return shown;
}

fs::path keep_copy(const Exercise& exercise) {
  fs::create_directories(progress_of(exercise));
  for (int number = 1;; ++number) {
    fs::path copy = progress_of(exercise) / concat("saved-", number, ".cpp");
    if (fs::copy_file(exercise.file(), copy, fs::copy_options::skip_existing)) return copy;
  }
}

std::optional<Exercise> next_unsolved(const std::string& after) {
  std::vector<Exercise> exercises = all_exercises();
  std::ranges::rotate(exercises, std::ranges::upper_bound(exercises, after, {}, &Exercise::id));
  const auto found = std::ranges::find_if_not(exercises, solved);
  return found == exercises.end() ? std::nullopt : std::optional(*found);
}

}  // namespace cyclic::lab
