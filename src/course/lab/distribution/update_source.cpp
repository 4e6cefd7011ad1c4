#include "course/lab/distribution/update_source.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <sstream>

#include "course/archive/extract_archive.hpp"
#include "cyclic/layout/error.hpp"
#include "lab/exercise.hpp"
#include "lab/files.hpp"

namespace cyclic::lab {
namespace {

using Version = std::array<int, 3>;

// All zero unless `root` has the course's CMakeLists.txt.
Version read_version(const fs::path& root) {
  constexpr std::string_view prefix = "project(cyclic VERSION";
  const std::string text = read_file(root / "CMakeLists.txt");
  Version version{};
  if (!text.contains(prefix)) return version;
  std::istringstream stream(text.substr(text.find(prefix) + prefix.size()));
  for (int& number : version) (stream >> number).ignore();
  return version;
}

bool is_course(const fs::path& directory) {
  return read_version(directory) != Version{} &&
         std::ranges::all_of(std::array{"lab", "cmake", "exercises", "src"},
                             [&](const char* name) { return fs::exists(directory / name); });
}

fs::path find_course(const fs::path& directory, const fs::path& source) {
  if (is_course(directory)) return fs::canonical(directory);
  std::vector<fs::path> courses = sorted_entries(directory);
  std::erase_if(courses, std::not_fn(is_course));
  require(courses.size() <= 1, as_typed(source), " holds ", courses.size(),
          " copies of the course; name one");
  require(
      !courses.empty(), as_typed(source),
      " is not a handout or a checkout of the course: it must have lab, CMakeLists.txt, cmake/, "
      "exercises/ and src/");
  return fs::canonical(courses[0]);
}

}  // namespace

CourseFiles read_update_source(const fs::path& source, const fs::path& destination) {
  require(fs::exists(source), as_typed(source), " does not exist");
  const Scratch scratch;
  const bool is_archive = !fs::is_directory(source);
  if (is_archive) {
    ExtractionBudget budget;
    extract_archive(source, scratch.path(), budget);
  }
  const fs::path root = find_course(is_archive ? scratch.path() : source, source);
  require(!fs::equivalent(root, destination), as_typed(source),
          " is the copy that would be updated; name a newer handout or checkout");
  require(read_version(root) >= read_version(destination), as_typed(source),
          " is an older version of the course than ", destination.string());

  const bool to_handout = fs::exists(destination / handout_marker);
  const CourseReader reader{.root = root, .with_solutions = !to_handout};
  CourseFiles files;
  reader.add_common_files(files);
  reader.add_path(files, "chapters");
  if (to_handout) reader.add_path(files, handout_marker);
  for (const fs::path& directory : find_exercise_directories(root)) {
    reader.add_exercise(files, directory.lexically_relative(root / "exercises"),
                        std::numeric_limits<std::size_t>::max());
  }
  return files;
}

}  // namespace cyclic::lab
