// ./lab gradescope: a handout, zipped with the two scripts that Gradescope runs.
#include <fmt/format.h>

#include "course/archive/create_zip.hpp"
#include "cyclic/layout/error.hpp"
#include "lab/commands.hpp"
#include "lab/handout.hpp"
#include "lab/names.hpp"

namespace cyclic::lab {

int gradescope(const fs::path& zip, const std::vector<std::string>& names, int minutes) {
  require(zip.extension() == ".zip", "name the file to write, as in autograder.zip");
  require(!fs::exists(fs::symlink_status(zip)), zip.string(),
          " is there already, and is not overwritten");
  const std::vector<Exercise> exercises = find_exercises(names);
  // Each answer gets an equal share of the time, so that one that hangs costs no other its points.
  constexpr int spare_seconds = 40;
  constexpr int least_share = 100;
  const int count = static_cast<int>(exercises.size());
  const int share = (60 * minutes - spare_seconds) / count;
  require(share >= least_share, count, " exercises need a timeout of ",
          (count * least_share + spare_seconds + 59) / 60,
          " minutes. Choose fewer with --only, or give --minutes and set the same in Gradescope, "
          "which allows up to 40.");

  std::vector<ZipEntry> entries{
      {"limits.sh", fmt::format("seconds_in_all={}\nseconds_for_each={}\n",
                                60 * minutes - spare_seconds / 2, share)}};
  for (const char* script : {"setup.sh", "run_autograder"})
    entries.push_back({script, read_file(config().source / "src/lab/gradescope" / script), true});
  for (const auto& [path, file] : make_handout(exercises, 0))
    entries.push_back({"course" / path, file.text, file.executable});
  write_file(zip, create_zip(entries));

  int points = 0;
  for (const Exercise& exercise : exercises) points += exercise.points;
  fmt::print(
      "{} is ready to upload. In Gradescope, set the autograder's points to {} and its timeout to "
      "{} minutes.\n",
      zip.string(), points, minutes);
  return EXIT_SUCCESS;
}

}  // namespace cyclic::lab
