// ./lab submit
#include <algorithm>
#include <print>

#include "course/archive/create_zip.hpp"
#include "course/archive/extract_archive.hpp"
#include "course/lab/commands/grading_commands.hpp"
#include "course/lab/grading/formats.hpp"
#include "course/lab/grading/text.hpp"
#include "course/lab/system/content_hash.hpp"
#include "course/lab/system/sandbox.hpp"
#include "cyclic/layout/error.hpp"
#include "lab/files.hpp"
#include "lab/names.hpp"

namespace cyclic::lab {
namespace {

// The archive's last entry. It is hidden, so the grader skips it.
constexpr const char* manifest_name = ".cyclic-submission";

std::string format_manifest(std::span<const ZipEntry> entries) {
  std::string text = "Written by ./lab submit\n";
  for (const ZipEntry& entry : entries) text += hash_text(entry.content) + ' ' + entry.path + '\n';
  return text;
}

// Whether `./lab submit` wrote `path`, and nothing has been added to it or changed in it since.
bool is_own_archive(const fs::path& path) try {
  if (!fs::is_regular_file(fs::symlink_status(path))) return false;
  ArchiveReader reader(path);
  ExtractionBudget budget{.max_byte_count = 256 << 20};
  std::vector<ZipEntry> entries;
  while (const std::optional<ArchiveEntry> entry = reader.read_next_entry()) {
    std::string& content = entries.emplace_back(entry->path).content;
    read_entry_data(reader, *entry, budget, [&](std::string_view chunk) { content += chunk; });
  }
  return !entries.empty() && entries.back().path == manifest_name &&
         entries.back().content == format_manifest(std::span(entries).first(entries.size() - 1));
} catch (const Error&) {
  return false;
}

void write_archive(const fs::path& path, const std::vector<Exercise>& exercises) {
  require(convert_to_lowercase(path.extension()) == ".zip", "--output ", path.string(),
          " must end in .zip");
  require(!fs::exists(fs::symlink_status(path)) || is_own_archive(path), path.string(),
          " exists, and is not as ./lab submit wrote it. Name another file with -o: nothing is "
          "overwritten.");
  std::vector<ZipEntry> entries;
  for (const Exercise& exercise : exercises) {
    if (fs::is_regular_file(exercise.file()))
      entries.push_back({"exercises/" + exercise.id + "/exercise.cpp", read_file(exercise.file())});
  }
  entries.push_back({manifest_name, format_manifest(entries)});
  write_file(path, create_zip(entries));
}

}  // namespace

int run_submit(const SubmitOptions& options) {
  Grader grader(find_exercises(options.names), std::nullopt);
  const Grades& grades = grader.grades;
  // The archive comes first, so that it exists even if the check fails or is interrupted.
  write_archive(options.archive, grades.exercises);
  std::println(stderr, "Wrote {}. Checking it as the grader will.", as_typed(options.archive));
  grader.add_submission(read_single_submission(options.archive));
  grader.check_answers({.is_sandboxed = can_start_sandbox()});

  const GradeRow& row = grades.rows.front();
  std::print("{}", format_row_text(grades, row));
  const auto passed_count = std::ranges::count_if(row.marks, &Mark::is_passed);
  std::println("Answers that pass: {} of {}. Upload {}; this command sends nothing.", passed_count,
               row.marks.size(), as_typed(options.archive));
  return grader.count_ungraded() == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace cyclic::lab
