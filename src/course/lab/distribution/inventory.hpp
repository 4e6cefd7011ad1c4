#pragma once

#include "course/lab/distribution/course_files.hpp"

namespace cyclic::lab {

/// The file that holds a copy's Inventory. Handouts and updates write it; a git checkout and a
/// handout of version 0.2.0 have none.
constexpr const char* inventory_name = ".course-files";

/// The hash_text() of each course file as it was delivered, by its relative path. It tells the
/// course's files from the learner's own, and edited files from untouched ones.
using Inventory = std::map<fs::path, std::string>;

/// The inventory of the copy at `root`; empty if it has none.
Inventory read_inventory(const fs::path& root);

/// Adds `files` to `inventory`, and returns the result as the content of an inventory file.
std::string format_inventory(Inventory inventory, const CourseFiles& files);

}  // namespace cyclic::lab
