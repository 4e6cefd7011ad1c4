#pragma once

#include "course/lab/distribution/course_files.hpp"
#include "lab/exercise.hpp"

namespace cyclic::lab {

/// Whether this copy of the course is a handout.
bool is_handout();

/// The files of a copy of the course for students, with these exercises, their chapters, and at
/// most `max_hint_count` hints for each.
CourseFiles make_handout(const std::vector<Exercise>& exercises, std::size_t max_hint_count);

}  // namespace cyclic::lab
