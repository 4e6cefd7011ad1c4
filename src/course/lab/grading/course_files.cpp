#include "course/lab/grading/course_files.hpp"

#include <algorithm>
#include <set>

namespace cyclic::lab {
namespace {

// The directories that hold a file called `name`.
std::set<fs::path> find_parents(const std::vector<SubmittedFile>& files, const fs::path& name) {
  std::set<fs::path> directories;
  for (const SubmittedFile& file : files) {
    if (file.full_path.filename() == name) directories.insert(file.full_path.parent_path());
  }
  return directories;
}

// A student who runs `cmake .` has a CMakeCache.txt beside the answers, and not in a build tree.
std::set<fs::path> find_build_directories(const std::vector<SubmittedFile>& files) {
  std::set<fs::path> directories = find_parents(files, "CMakeCache.txt");
  const std::set<fs::path> project_roots = find_parents(files, "CMakeLists.txt");
  std::erase_if(directories, [&](const fs::path& directory) {
    const std::string name = directory.filename();
    return project_roots.contains(directory) ||
           !(name.starts_with("build") || project_roots.contains(directory.parent_path()));
  });
  return directories;
}

bool is_course_file(const SubmittedFile& file, const std::set<fs::path>& checkout_roots,
                    const std::set<fs::path>& build_directories) {
  static const std::set<fs::path> source_directories{"chapters", "cmake", "docs", "src", "tests"};
  static const std::set<fs::path> given_names{"task.hpp", "given.hpp"};
  const fs::path name = file.full_path.filename();
  if (given_names.contains(name)) return true;
  if (name == "check.cpp" && file.text.contains("cyclic::check")) return true;

  fs::path directory = file.full_path;
  fs::path relative_path;
  for (auto level = std::ranges::distance(file.path); level > 0; --level) {
    const fs::path top = directory.filename();
    relative_path = relative_path.empty() ? top : top / relative_path;
    directory = directory.parent_path();
    if (level > 1 && build_directories.contains(directory)) return true;
    if (!source_directories.contains(top)) continue;
    std::error_code ignored;
    if (fs::is_regular_file(config().source / relative_path, ignored)) return true;
    // The student's version of the course may have files that this one does not.
    const bool may_be_answer = file.text.contains("\n#include \"task.hpp\"") ||
                               file.text.starts_with("#include \"task.hpp\"");
    if (checkout_roots.contains(directory) && !may_be_answer) return true;
  }
  return false;
}

}  // namespace

void remove_course_files(std::vector<SubmittedFile>& files) {
  const std::set<fs::path> checkout_roots = find_parents(files, "environment.yml");
  const std::set<fs::path> build_directories = find_build_directories(files);
  std::erase_if(files, [&](const SubmittedFile& file) {
    return is_course_file(file, checkout_roots, build_directories);
  });
}

}  // namespace cyclic::lab
