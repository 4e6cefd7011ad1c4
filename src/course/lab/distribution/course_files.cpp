#include "course/lab/distribution/course_files.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <array>

#include "course/lab/checking/given_headers.hpp"
#include "cyclic/layout/error.hpp"
#include "lab/exercise.hpp"
#include "lab/files.hpp"

namespace cyclic::lab {
namespace {

bool is_private(const fs::path& path) {
  const std::string name = path.filename();
  if (name == ".gitattributes" || name == ".clang-tidy" || name == ".starter") return false;
  const auto matches = [&](const char* pattern) { return fnmatch(pattern, name.c_str(), 0) == 0; };
  return fs::is_symlink(path) || (fs::is_directory(path) && fs::exists(path / handout_marker)) ||
         std::ranges::any_of(
             std::array{".*", "*~", "#*", "*.orig", "*.rej", "*.bak", "*.draft-*", "__pycache__",
                        "node_modules", "submissions", "submission*.zip", "grades-*"},
             matches);
}

}  // namespace

CourseFile read_course_file(const fs::path& path) {
  CourseFile file{read_file(path),
                  (fs::status(path).permissions() & fs::perms::owner_exec) != fs::perms::none};
  require(file.text.size() == fs::file_size(path), as_typed(path),
          " is unreadable, or larger than 64 MB");
  return file;
}

void write_course_file(const fs::path& path, const CourseFile& file) {
  write_file(path, file.text, file.executable);
}

bool needs_solutions(const fs::path& path) {
  const std::string name = path.string();
  return name.starts_with("tests/lab/") || name.starts_with("tests/course/") ||
         name == "tests/package/package.sh" || name.starts_with(".ci/") ||
         name.starts_with(".github/") || name.contains("/solution");
}

std::vector<fs::path> CourseReader::list_files(const fs::path& path) const {
  std::vector<fs::path> names;
  if (fs::is_regular_file(root / path)) names.push_back(path);
  if (fs::is_directory(root / path)) {
    for (const fs::path& name : files_below(root / path, is_private)) names.push_back(path / name);
  }
  if (!with_solutions) std::erase_if(names, needs_solutions);
  return names;
}

void CourseReader::add_path(CourseFiles& files, const fs::path& path) const {
  for (const fs::path& name : list_files(path)) files[name] = read_course_file(root / name);
}

void CourseReader::add_common_files(CourseFiles& files) const {
  for (const char* name : {".ci",
                           ".clang-format",
                           ".clang-tidy",
                           ".devcontainer",
                           ".gitattributes",
                           ".github",
                           ".gitignore",
                           "CHANGELOG.md",
                           "CMakeLists.txt",
                           "CMakePresets.json",
                           "LICENSE",
                           "README.md",
                           "cmake",
                           "docs",
                           "environment.yml",
                           "exercises/.clang-tidy",
                           "index.md",
                           "lab",
                           "ruff.toml",
                           "src",
                           "tests"}) {
    add_path(files, name);
  }
  files.at("lab").executable = true;  // An archive may have lost that.
}

void CourseReader::add_exercise(CourseFiles& files, const std::string& id,
                                std::size_t max_hint_count) const {
  const fs::path directory = "exercises" / fs::path(id);
  require(fs::exists(root / directory / ".starter"), as_typed(root / directory / ".starter"),
          " is missing. It is a hidden file, which some ways of copying leave out.");
  for (const char* name : {".starter", "check.cpp", "exercise.toml", "solution.cpp"})
    add_path(files, directory / name);
  for (const fs::path& header : find_given_headers(root / directory))
    add_path(files, header.lexically_relative(root));
  files[directory / "exercise.cpp"] = files[directory / ".starter"];
  if (!with_solutions) {
    files[directory / "exercise.toml"] = {
        manifest_for_students(root / directory / "exercise.toml", max_hint_count)};
  }
}

}  // namespace cyclic::lab
