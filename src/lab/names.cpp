#include "lab/names.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <optional>
#include <set>
#include <utility>

#include "cyclic/layout/error.hpp"
#include "lab/files.hpp"

namespace cyclic::lab {
namespace {

// The ways to name one thing; the first is its id.
using Names = std::vector<std::string>;

std::size_t edit_distance(const std::string& from, const std::string& to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::ranges::iota(row, 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t k = 1; k < row.size(); ++k) {
      const std::size_t best =
          std::min({row[k] + 1, row[k - 1] + 1, diagonal + (letter == to[k - 1] ? 0 : 1)});
      diagonal = std::exchange(row[k], best);
    }
  }
  return row.back();
}

std::string without_number(const std::string& name) { return name.substr(name.find('-') + 1); }

// `4`, or `1..4`.
std::optional<std::pair<int, int>> chapter_range(const std::string& name) {
  const std::size_t dots = name.find("..");
  const std::string first = name.substr(0, dots);
  const std::string last = dots == std::string::npos ? first : name.substr(dots + 2);
  if ((first + last).find_first_not_of("0123456789") != std::string::npos) return std::nullopt;
  return std::pair{std::atoi(first.c_str()), std::atoi(last.c_str())};
}

bool names_chapter(const std::string& name, const std::string& chapter) {
  const int number = std::atoi(chapter.c_str());
  if (const auto range = chapter_range(name))
    return range->first <= number && number <= range->second;
  return std::ranges::count(
             Names{chapter, without_number(chapter), "chapters/" + chapter, "exercises/" + chapter},
             plain(name), plain) > 0;
}

std::size_t find(const std::string& typed, const std::vector<Names>& things, const char* what) {
  require(!things.empty(), "there is no ", what, " in ", course_folder().string());
  std::vector<std::string> fitting;
  std::vector<std::string> spellings;
  std::size_t found = 0;
  for (std::size_t k = 0; k < things.size(); ++k) {
    const std::string& id = things[k].front();
    const bool by_path =
        fs::exists(typed) && (fs::weakly_canonical(typed) / "").string().contains('/' + id + '/');
    if (by_path || std::ranges::count(things[k], plain(typed), plain) > 0) {
      fitting.push_back(id);
      found = k;
    }
    spellings.insert(spellings.end(), things[k].begin(), things[k].end());
  }
  if (fitting.size() == 1) return found;
  require(fitting.empty(), fmt::format("'{}' could be {}", typed, fmt::join(fitting, " or ")));
  const std::string nearest = closest(typed, spellings);
  const auto meant = std::ranges::find_if(
      things, [&](const Names& names) { return std::ranges::count(names, nearest) > 0; });
  throw Error(concat("there is no ", what, " '", typed, "'. Did you mean ", meant->front(), '?'));
}

}  // namespace

std::string plain(const std::string& name) {
  std::string result;
  for (std::size_t k = 0; k < name.size(); ++k) {
    const auto letter = static_cast<unsigned char>(name[k]);
    const bool starts_word = result.empty() || result.back() == '-';
    if (std::isalnum(letter) == 0) {
      if (!starts_word) result += '-';
    } else if (!starts_word || letter != '0' || std::isdigit(name[k + 1]) == 0) {
      result += static_cast<char>(std::tolower(letter));
    }
  }
  if (result.ends_with('-')) result.pop_back();
  return result;
}

std::string closest(const std::string& typed, const std::vector<std::string>& candidates) {
  return std::ranges::min(candidates, {}, [&](const std::string& candidate) {
    return edit_distance(plain(typed), plain(candidate));
  });
}

Exercise find_exercise(const std::string& name) {
  const std::vector<Exercise> exercises = all_exercises();
  std::vector<Names> things;
  for (const Exercise& exercise : exercises) {
    const std::string own = exercise.folder.filename();
    things.push_back({exercise.id, exercise.number(), own, without_number(own),
                      "exercises/" + exercise.id,
                      concat(std::atoi(exercise.chapter.c_str()), '/', own)});
  }
  return exercises[find(name, things, "exercise")];
}

std::vector<Exercise> find_exercises(const std::vector<std::string>& names) {
  std::vector<Exercise> exercises = all_exercises();
  std::set<std::string> ids;
  for (const std::string& name : names) {
    bool found = false;
    for (const Exercise& exercise : exercises) {
      if (!names_chapter(name, exercise.chapter)) continue;
      ids.insert(exercise.id);
      found = true;
    }
    require(found || !chapter_range(name), "there is no exercise in chapter ", name);
    if (!found) ids.insert(find_exercise(name).id);
  }
  if (!names.empty())
    std::erase_if(exercises, [&](const Exercise& exercise) { return !ids.contains(exercise.id); });
  return exercises;
}

std::string find_chapter(const std::string& name) {
  std::vector<Names> things;
  for (const fs::path& folder : sorted_entries(config().source / "chapters")) {
    const std::string id = folder.filename();
    if (fs::exists(folder / "README.md"))
      things.push_back({id, concat(std::atoi(id.c_str())), without_number(id)});
  }
  return things[find(name, things, "chapter")].front();
}

}  // namespace cyclic::lab
