#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "lab/commands.hpp"
#include "lab/progress.hpp"
#include "lab/report.hpp"

namespace cyclic::lab {
namespace {

const char* state_of(const Exercise& exercise) {
  if (solved(exercise)) return "solved";
  if (needs_recheck(exercise)) return "recheck";
  return untouched(exercise) ? "your turn" : "started";
}

}  // namespace

int list(bool json) {
  const std::vector<Exercise> exercises = all_exercises();
  if (json) {
    auto entries = nlohmann::ordered_json::array();
    for (const Exercise& exercise : exercises) {
      entries.push_back({{"id", exercise.id},
                         {"chapter", exercise.chapter},
                         {"kind", exercise.kind},
                         {"file", exercise.file().lexically_relative(course_folder()).string()},
                         {"solved", solved(exercise)}});
    }
    fmt::print("{}\n", entries.dump(2));
    return EXIT_SUCCESS;
  }
  std::string chapter;
  for (const Exercise& exercise : exercises) {
    if (exercise.chapter != chapter) fmt::print("{}\n", bold(chapter = exercise.chapter));
    fmt::print("  {:<5} {:<10} {:<8} {}\n", exercise.number(), state_of(exercise), exercise.kind,
               exercise.title);
  }
  return EXIT_SUCCESS;
}

}  // namespace cyclic::lab
