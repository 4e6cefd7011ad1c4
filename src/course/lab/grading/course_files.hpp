#pragma once

#include "course/lab/grading/submitted_files.hpp"

namespace cyclic::lab {

/// Removes from one student's `files` those that came with a copy of the course, or from building
/// it: the library, the chapters' code, the tests, the checks, the given headers and build output.
void remove_course_files(std::vector<SubmittedFile>& files);

}  // namespace cyclic::lab
