#pragma once

#include "lab/config.hpp"

namespace cyclic::lab {

/// The files that `sources` reach through `#include`, directly or not, as sorted and
/// normalized paths. Each name is resolved beside the including file, then in `search_directories`.
/// Conditionals are not evaluated, and a name that resolves nowhere is ignored.
std::vector<fs::path> find_included_files(std::vector<fs::path> sources,
                                          const std::vector<fs::path>& search_directories);

/// The given headers of the exercise in `directory`: the .hpp files there and in its chapter's
/// directory that its check.cpp or its starter includes. A header that the learner adds is not one,
/// so an answer sees the same headers at home, in a handout and at the grader.
std::vector<fs::path> find_given_headers(const fs::path& directory);

}  // namespace cyclic::lab
