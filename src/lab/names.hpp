#pragma once

#include "lab/exercise.hpp"

// Finds what the user means. Each function throws an Error with a suggestion if nothing fits, and
// with the candidates if several do.
namespace cyclic::lab {

/// By id, by number as in `4.2`, by the name alone, or by the path of one of its files.
Exercise find_exercise(const std::string& name);

/// The exercises that `names` stand for, each once and in the course's order; all if there is no
/// name. A name is that of an exercise or a chapter, or a range of chapters such as `1..4`.
std::vector<Exercise> find_exercises(const std::vector<std::string>& names);

/// A chapter's folder name, by that name, its number, its name alone or its path.
std::string find_chapter(const std::string& name);

/// Lower case, one kind of separator, and no leading zeros: `04/2` and `4.2` both give `4-2`.
std::string plain(const std::string& name);

/// The candidate that takes the fewest keystrokes to reach from `typed`.
std::string closest(const std::string& typed, const std::vector<std::string>& candidates);

}  // namespace cyclic::lab
