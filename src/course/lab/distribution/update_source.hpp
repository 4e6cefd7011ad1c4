#pragma once

#include "course/lab/distribution/course_files.hpp"

namespace cyclic::lab {

/// The files that `source` has for the copy of the course at `destination`. `source` is a handout
/// or a checkout: its directory, the directory above that, or an archive of either. A handout gets
/// no solutions, whatever the source has.
/// Throws Error if `source` is no course, is `destination` itself, or is an older version.
CourseFiles read_update_source(const fs::path& source, const fs::path& destination);

}  // namespace cyclic::lab
