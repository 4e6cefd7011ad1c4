#include "lab/exercise.hpp"

#include <tuple>

#include "course/lab/checking/manifest_table.hpp"
#include "cyclic/layout/error.hpp"
#include "lab/files.hpp"

namespace cyclic::lab {
namespace {

Expectation read_expectation(const ManifestTable& table) {
  return {table.get_string("expect"), table.get_string("says")};
}

std::vector<Variant> read_variants(const std::vector<ManifestTable>& tables) {
  std::vector<Variant> variants;
  for (const ManifestTable& table : tables) {
    Variant variant{.name = table.get_string("name"), .expected = read_expectation(table)};
    const std::vector<std::string> old_texts = table.get_strings("replace");
    const std::vector<std::string> new_texts = table.get_strings("with");
    table.require_that(!old_texts.empty() && old_texts.size() == new_texts.size(),
                       '"' + variant.name + "\" needs as many texts in `with` as in `replace`");
    for (std::size_t edit = 0; edit < old_texts.size(); ++edit)
      variant.edits.emplace_back(old_texts[edit], new_texts[edit]);
    variants.push_back(variant);
  }
  return variants;
}

Exercise read_exercise(const fs::path& directory) {
  const toml::table table = parse_manifest(directory / "exercise.toml");
  const ManifestTable manifest(table, {"title", "kind", "hints", "ranks", "cases", "forbid",
                                       "points", "whole_library", "starter", "wrong", "right"});
  const std::string chapter = directory.parent_path().filename();
  Exercise exercise{
      .id = chapter + '/' + directory.filename().string(),
      .chapter = chapter,
      .folder = directory,
      .title = manifest.get_string("title"),
      .kind = manifest.get_string("kind"),
      .hints = manifest.get_strings("hints"),
      .points = manifest.get_integer("points", /*min=*/0, /*fallback=*/1),
      .ranks = manifest.get_integers("ranks", /*min=*/1),
      .forbidden = manifest.get_strings("forbid"),
      .starter = read_expectation(manifest.get_table("starter", {"expect", "says"})),
      .wrong = read_variants(
          manifest.get_tables("wrong", {"name", "replace", "with", "expect", "says"})),
      .right = read_variants(manifest.get_tables("right", {"name", "replace", "with"})),
      .whole_library = manifest.get_boolean("whole_library")};
  if (exercise.ranks.empty()) exercise.ranks = {1, 2, 3, 4, 5, 6};
  exercise.cases =
      manifest.get_integer("cases", /*min=*/1, exercise.ranks == std::vector{1} ? 1000 : 60);
  return exercise;
}

// Only the site uses these values.
void validate_chapter_manifest(const fs::path& path) {
  const toml::table table = parse_manifest(path);
  const ManifestTable manifest(table, {"part", "summary", "hours", "needs"});
  std::ignore = manifest.get_string("part");
  std::ignore = manifest.get_string("summary");
  std::ignore = manifest.get_number("hours");
  std::ignore = manifest.get_integers("needs", /*min=*/1);
}

}  // namespace

std::string Exercise::number() const {
  return concat(std::atoi(chapter.c_str()), '.', std::atoi(folder.filename().c_str()));
}

std::string manifest_for_students(const fs::path& path, std::size_t max_hint_count) {
  toml::table manifest = parse_manifest(path);
  manifest.erase("wrong");
  manifest.erase("right");
  if (toml::array* hints = manifest["hints"].as_array()) hints->truncate(max_hint_count);
  if (max_hint_count == 0) manifest.insert_or_assign("hints", toml::array{});
  return concat(manifest, '\n');
}

std::vector<fs::path> find_exercise_directories(const fs::path& root) {
  std::vector<fs::path> directories;
  for (const fs::path& chapter : sorted_entries(root / "exercises")) {
    for (const fs::path& directory : sorted_entries(chapter)) {
      if (fs::exists(directory / "exercise.toml")) directories.push_back(directory);
    }
  }
  return directories;
}

std::vector<Exercise> all_exercises() {
  for (const fs::path& chapter : sorted_entries(course_folder() / "chapters")) {
    if (fs::exists(chapter / "chapter.toml")) validate_chapter_manifest(chapter / "chapter.toml");
  }
  std::vector<Exercise> exercises;
  for (const fs::path& directory : find_exercise_directories(course_folder()))
    exercises.push_back(read_exercise(directory));
  return exercises;
}

}  // namespace cyclic::lab
