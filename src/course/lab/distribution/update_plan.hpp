#pragma once

#include "course/lab/distribution/course_files.hpp"

namespace cyclic::lab {

/// What an update does to a copy of the course. All paths are relative to the top of that copy.
struct UpdatePlan {
  std::vector<fs::path> writes;      ///< Files to create or replace, in a safe order.
  std::vector<fs::path> removals;    ///< Course files that the newer version no longer has.
  std::vector<fs::path> backups;     ///< Those of both that may hold the learner's edits.
  std::vector<fs::path> kept_edits;  ///< Edited course files that the newer version leaves alone.
  std::vector<fs::path> changed_tasks;  ///< Edited answers, which stay, whose starters change.
  std::vector<fs::path> new_exercises;  ///< Directories of exercises that the copy lacks.
  bool has_inventory = false;           ///< Whether edited files could be told from untouched ones.
  std::string inventory;                ///< The content of the inventory file afterwards.
};

/// Compares the copy at `root` with `new_files`, and changes nothing. After any prefix of the
/// plan's writes, a new plan finishes the job. Throws Error if a directory is where a file must
/// go, or the reverse.
UpdatePlan plan_update(const fs::path& root, const CourseFiles& new_files);

}  // namespace cyclic::lab
