// ./lab update: takes a newer handout or checkout, and keeps the learner's work.
#include "course/lab/commands/update.hpp"

#include <algorithm>
#include <memory>
#include <print>

#include "course/lab/distribution/inventory.hpp"
#include "course/lab/distribution/update_plan.hpp"
#include "course/lab/distribution/update_source.hpp"
#include "cyclic/layout/error.hpp"
#include "lab/check.hpp"
#include "lab/progress.hpp"
#include "lab/report.hpp"

namespace cyclic::lab {
namespace {

// While this file exists the sources may be of two versions, and the script ./lab builds nothing.
constexpr const char* incomplete_marker = ".progress/update-incomplete";

struct UpdateOptions {
  std::string source;
  std::string destination;
};

fs::path back_up_files(const fs::path& root, const std::vector<fs::path>& paths) {
  if (paths.empty()) return {};
  const fs::path parent = root / ".progress/backups";
  fs::create_directories(parent);
  int number = 1;
  while (!fs::create_directory(parent / std::to_string(number))) ++number;
  fs::path directory = parent / std::to_string(number);
  for (const fs::path& path : paths) {
    fs::create_directories((directory / path).parent_path());
    fs::copy_file(root / path, directory / path);
  }
  return directory;
}

// Whether a change to the file at `path` can change the verdicts of the exercise `id`.
bool affects_verdict(const fs::path& path, const fs::path& id) {
  const fs::path directory = "exercises" / id;
  const fs::path top = *path.begin();
  return top == "src" || top == "environment.yml" ||
         (top == "chapters" && path.extension() == ".hpp") || path.parent_path() == directory ||
         path.parent_path() == directory.parent_path();
}

void print_paths(const std::string& heading, const std::vector<fs::path>& paths) {
  if (!paths.empty()) std::println("{}", heading);
  for (const fs::path& path : paths) std::println("  {}", path.string());
}

void print_plan(const UpdatePlan& plan, const fs::path& backup_directory) {
  std::println("Files written: {}. Files removed: {}. Every answer that you edited is kept.",
               plan.writes.size(), plan.removals.size());
  print_paths("New exercises:", plan.new_exercises);
  print_paths("The starters of these answers have changed; read the .starter beside each:",
              plan.changed_tasks);
  print_paths("Your edits stay in these files, which the course has not changed:", plan.kept_edits);
  print_paths("Removed, since the course has no such file:", plan.removals);
  if (plan.backups.empty()) return;
  if (plan.has_inventory) {
    print_paths("Your versions of these files are now in " + as_typed(backup_directory) + ':',
                plan.backups);
  } else {
    std::println("In case you had edited them, all replaced and removed files are in {}",
                 as_typed(backup_directory));
  }
}

// Returns whether any file has changed, in this run or in an interrupted one.
bool update_files(const fs::path& source, const fs::path& root, const std::string& command_line) {
  const CourseFiles new_files = read_update_source(source, root);
  const UpdatePlan plan = plan_update(root, new_files);
  const bool has_changes =
      !plan.writes.empty() || !plan.removals.empty() || fs::exists(root / incomplete_marker);
  if (has_changes) {
    const fs::path backup_directory = back_up_files(root, plan.backups);
    invalidate_passes([&](const fs::path& id) {
      return std::ranges::any_of(plan.writes,
                                 [&](const fs::path& path) { return affects_verdict(path, id); });
    });
    write_file(root / incomplete_marker, command_line + '\n');
    for (const fs::path& path : plan.writes) write_course_file(root / path, new_files.at(path));
    for (const fs::path& path : plan.removals) fs::remove(root / path);
    print_plan(plan, backup_directory);
  }
  write_file(root / inventory_name, plan.inventory);
  fs::remove(root / incomplete_marker);
  return has_changes;
}

void recheck_solved_exercises() {
  std::vector<Exercise> exercises = all_exercises();
  std::erase_if(exercises, std::not_fn(needs_recheck));
  if (exercises.empty()) return;
  std::println("Solved exercises to check again: {}", exercises.size());
  build({"check-host"});
  int failure_count = 0;
  for (const Exercise& exercise : exercises) {
    const CheckedInputs inputs = read_checked_inputs(exercise);
    const Verdict verdict = check_answer(exercise, exercise.file(), {.someone_waits = false});
    record_verdict(exercise, inputs, /*passed=*/!verdict.failure);
    if (!verdict.failure) continue;
    ++failure_count;
    std::println("{} {} no longer passes ({}). To see why: ./lab check {}", exercise.number(),
                 exercise.title, verdict.failure->diagnosis.kind, exercise.number());
  }
  std::println("Still solved: {} of {}.", std::ssize(exercises) - failure_count, exercises.size());
}

int update_course(const UpdateOptions& options) {
  require(!options.source.empty() || !options.destination.empty(),
          "name the newer handout or checkout, as in ./lab update ../lab5.zip");
  const fs::path source = options.source.empty() ? config().source : fs::absolute(options.source);
  std::string command_line = lab_command() + " update " + as_typed(source);
  if (!options.destination.empty()) {
    require(fs::is_directory(fs::path(options.destination) / "exercises"),
            as_typed(options.destination), " is not a copy of the course: it has no exercises/");
    setenv("CYCLIC_COURSE_FOLDER", options.destination.c_str(), /*overwrite=*/1);
    command_line += " --into " + as_typed(course_folder());
  }
  const fs::path root = course_folder();
  const bool has_changes = update_files(source, root, command_line);
  // This program is now the old version. The new one repeats the update, which brings any kind of
  // file that the old one does not know, and then checks the answers.
  if (has_changes && fs::equivalent(root, config().source) &&
      std::getenv("CYCLIC_UPDATE_RESTARTED") == nullptr) {
    become({"env", "CYCLIC_UPDATE_RESTARTED=1", "sh", root / "lab", "update", source});
  }
  recheck_solved_exercises();
  std::println("The course is up to date with {}.", source.lexically_normal().string());
  return EXIT_SUCCESS;
}

}  // namespace

void add_update_command(Menu& menu) {
  const auto options = std::make_shared<UpdateOptions>();
  CLI::App& command = menu.add("update", "Take a newer handout or checkout, and keep your work",
                               [options](const CLI::App&) { return update_course(*options); });
  command.add_option("source", options->source, "Its directory, or an archive of it");
  command.add_option("--into", options->destination,
                     "Update that copy instead; the source is this copy unless given");
}

}  // namespace cyclic::lab
