#include "lab/handout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "course/lab/distribution/inventory.hpp"
#include "cyclic/layout/error.hpp"
#include "lab/commands.hpp"
#include "lab/names.hpp"

namespace cyclic::lab {
namespace {

constexpr const char* marker_text = R"(# Your copy of Cyclic

Type `./lab` to begin. This copy may have only some of the chapters, and it has no solutions, so
`./lab solution` and `./lab verify` do not work in it.

The library in `src/`, the chapters' code and each exercise's `check.cpp` are open to read. An
answer cannot call them: it is written on plain MPI.

Hand in the zip that `./lab submit` writes. Only the files called `exercise.cpp` are graded, by the
cases of `./lab check` and by a second sample of them. `./lab check 4.2 --seed 7` tries such a sample.

When you get a newer handout, run `./lab update` with its path, which keeps your answers. Do not copy
it over this one.
)";

// A chapter that is left out may have headers that a later one includes, or code that a guide
// lists.
void add_borrowed_files(CourseFiles& files, const CourseReader& reader) {
  const auto mentioned = [&](const std::string& words) {
    return std::ranges::any_of(
        files, [&](const auto& entry) { return entry.second.text.contains(words); });
  };
  std::vector<fs::path> chapters = sorted_entries(config().source / "chapters");
  std::ranges::reverse(chapters);
  for (const fs::path& chapter : chapters) {
    const fs::path folder = "chapters" / chapter.filename();
    if (!fs::is_directory(chapter) || files.contains(folder / "README.md")) continue;
    bool borrowed = false;
    const std::vector<fs::path> paths = reader.list_files(folder);
    for (const fs::path& path : paths) {
      const bool listed = mentioned("} /" + path.string());
      if (listed) reader.add_path(files, path);
      borrowed |= listed || (path.extension() == ".hpp" &&
                             mentioned(path.lexically_relative("chapters").string() + '"'));
    }
    for (const fs::path& path : paths) {
      if (borrowed && path.extension() == ".hpp") reader.add_path(files, path);
    }
  }
}

}  // namespace

bool is_handout() { return fs::exists(course_folder() / handout_marker); }

CourseFiles make_handout(const std::vector<Exercise>& exercises, std::size_t max_hint_count) {
  CourseFiles files{{handout_marker, {marker_text}}};
  const CourseReader reader{.root = config().source};
  reader.add_common_files(files);
  std::set<std::string> chapters;
  for (const Exercise& exercise : exercises) {
    CourseReader{.root = course_folder()}.add_exercise(files, exercise.id, max_hint_count);
    if (chapters.insert(exercise.chapter).second)
      reader.add_path(files, "chapters" / fs::path(exercise.chapter));
  }
  add_borrowed_files(files, reader);
  files[inventory_name] = {format_inventory({}, files)};
  return files;
}

int handout(const fs::path& folder, const std::vector<std::string>& names, std::size_t hints) {
  const std::vector<Exercise> exercises = find_exercises(names);
  require_unused(folder);
  for (const auto& [path, file] : make_handout(exercises, hints))
    write_course_file(folder / path, file);
  fmt::print(
      "{} is a copy for students, with {} of the exercises and no solutions or history.\n"
      "The library, the chapters' code and the checks remain open to read in it.\n",
      folder.string(), exercises.size());
  return EXIT_SUCCESS;
}

}  // namespace cyclic::lab
