#include "course/lab/distribution/update_plan.hpp"

#include <algorithm>
#include <set>

#include "course/lab/distribution/inventory.hpp"
#include "course/lab/system/content_hash.hpp"
#include "cyclic/layout/error.hpp"
#include "lab/files.hpp"

namespace cyclic::lab {
namespace {

bool is_in_exercises(const fs::path& path) { return *path.begin() == "exercises"; }

bool is_answer(const fs::path& path) {
  return is_in_exercises(path) && path.filename() == "exercise.cpp";
}

// `src/lab` for `src/lab/main.cpp`.
fs::path get_component(const fs::path& path) {
  return path.has_parent_path() ? *path.begin() / *std::next(path.begin()) : path;
}

void require_writable_path(const fs::path& root, const fs::path& path) {
  for (fs::path part = path; !part.empty(); part = part.parent_path()) {
    require(!fs::exists(root / part) || fs::is_directory(root / part) == (part != path),
            as_typed(root / part), " is in the way of the course's ", path.string(),
            ". Rename it, and update again. Nothing has been changed.");
  }
}

void plan_answer(UpdatePlan& plan, const fs::path& root, const fs::path& path,
                 const CourseFile& starter) {
  const fs::path old_starter = (root / path).replace_filename(".starter");
  if (!fs::exists(root / path) ||
      (fs::exists(old_starter) && read_source_text(root / path) == read_source_text(old_starter))) {
    plan.writes.push_back(path);
  } else if (read_file(old_starter) != starter.text) {
    plan.changed_tasks.push_back(path);
  }
}

// Without an inventory: the sources that the build would compile into one of the course's own
// programs, where an outdated one breaks it. A directory that the learner added is not among them.
bool is_compiled_into_course(const fs::path& path, const std::set<fs::path>& components) {
  // Those directories of version 0.2.0 that a later version may have moved.
  static const std::set<fs::path> released_components{"src/check",
                                                      "src/diagnosis",
                                                      "src/draw",
                                                      "src/explorer_tables",
                                                      "src/figures",
                                                      "src/lab",
                                                      "src/launch",
                                                      "src/observer",
                                                      "tests/browser",
                                                      "tests/cli",
                                                      "tests/datatypes",
                                                      "tests/dense",
                                                      "tests/draw",
                                                      "tests/exchange",
                                                      "tests/guide",
                                                      "tests/harness",
                                                      "tests/io",
                                                      "tests/lab",
                                                      "tests/large",
                                                      "tests/large-exchange",
                                                      "tests/large-reductions",
                                                      "tests/layout",
                                                      "tests/products",
                                                      "tests/recorders",
                                                      "tests/recordings",
                                                      "tests/redistribute_large",
                                                      "tests/reductions",
                                                      "tests/sparse",
                                                      "tests/traffic"};
  const fs::path component = get_component(path);
  return (path.extension() == ".cpp" || path.filename() == "CMakeLists.txt") &&
         *path.begin() != "chapters" &&
         (components.contains(component) || released_components.contains(component));
}

std::vector<fs::path> find_obsolete_files(const fs::path& root, const CourseFiles& new_files,
                                          const Inventory& inventory) {
  std::set<fs::path> components;
  bool has_solutions = false;
  for (const auto& [path, file] : new_files) {
    components.insert(get_component(path));
    has_solutions |= needs_solutions(path);
  }
  const CourseReader reader{.root = root, .with_solutions = has_solutions};
  std::vector<fs::path> directories{"cmake", "src", "tests"};
  if (!inventory.empty()) directories.emplace_back("docs");
  // A handout may lack a chapter, or have only the headers that later chapters include.
  for (const fs::path& component : components) {
    if (*component.begin() == "chapters" && new_files.contains(component / "README.md"))
      directories.push_back(component);
  }
  std::vector<fs::path> obsolete;
  for (const fs::path& directory : directories) {
    for (const fs::path& path : reader.list_files(directory)) {
      if (new_files.contains(path)) continue;
      if (inventory.empty() ? is_compiled_into_course(path, components) : inventory.contains(path))
        obsolete.push_back(path);
    }
  }
  return obsolete;
}

}  // namespace

UpdatePlan plan_update(const fs::path& root, const CourseFiles& new_files) {
  Inventory inventory = read_inventory(root);
  UpdatePlan plan{.has_inventory = !inventory.empty()};
  const auto was_delivered = [&](const fs::path& path, const std::string& text) {
    return inventory.contains(path) && inventory[path] == hash_text(text);
  };

  for (const auto& [path, file] : new_files) {
    require_writable_path(root, path);
    const bool exists = fs::exists(root / path);
    const std::string old_text = read_file(root / path);
    if (exists && old_text == file.text) continue;
    if (is_answer(path)) {
      plan_answer(plan, root, path, file);
    } else if (exists && !is_in_exercises(path) && was_delivered(path, file.text)) {
      plan.kept_edits.push_back(path);  // Checks are restored, since the grader has the originals.
    } else {
      plan.writes.push_back(path);
      if (exists && !was_delivered(path, old_text)) plan.backups.push_back(path);
      if (!exists && is_in_exercises(path) && path.filename() == "exercise.toml")
        plan.new_exercises.push_back(path.parent_path());
    }
  }
  // An answer is recognized as untouched by the old .starter, so it is replaced before that is.
  std::ranges::stable_partition(plan.writes, is_answer);

  plan.removals = find_obsolete_files(root, new_files, inventory);
  for (const fs::path& path : plan.removals) {
    if (!was_delivered(path, read_file(root / path))) plan.backups.push_back(path);
    inventory.erase(path);
  }
  plan.inventory = format_inventory(std::move(inventory), new_files);
  return plan;
}

}  // namespace cyclic::lab
