#include "course/lab/grading/recognition.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <format>
#include <ranges>

#include "course/lab/grading/text.hpp"
#include "lab/files.hpp"
#include "lab/names.hpp"

namespace cyclic::lab {
namespace {

using Profiles = std::vector<const ExerciseProfile*>;

ExerciseProfile read_profile(const Exercise& exercise) {
  const std::string starter = decode_text(read_file(exercise.starter_file()));
  SourceOutline outline = outline_source(starter);
  ExerciseProfile profile{.exercise = exercise,
                          .starter = starter,
                          .starter_tokens = std::move(outline.tokens),
                          .solution = decode_text(read_file(exercise.solution_file()))};
  if (starter.starts_with("//")) profile.starter_title = starter.substr(0, starter.find('\n') + 1);
  profile.functions = outline_source(read_file(exercise.folder / "task.hpp")).declarations;
  // The exercises of a chapter may share one header.
  if (profile.functions.empty()) {
    std::ranges::copy_if(outline.definitions, std::back_inserter(profile.functions),
                         &FunctionSignature::is_global);
  }
  return profile;
}

// An answer may spell a type differently, as `long` for `Index`. But two exercises whose functions
// have one name differ in the count or in most types of their parameters.
bool has_same_signature(const FunctionSignature& actual, const FunctionSignature& expected) {
  const std::size_t parameter_count = expected.parameter_types.size();
  if (!actual.is_global || actual.name != expected.name ||
      actual.parameter_types.size() != parameter_count)
    return false;
  std::size_t equal_count = 0;
  for (std::size_t index = 0; index < parameter_count; ++index)
    equal_count += actual.parameter_types[index] == expected.parameter_types[index] ? 1 : 0;
  return 2 * equal_count >= parameter_count;
}

bool has_same_name(const FunctionSignature& actual, const FunctionSignature& expected) {
  return actual.name == expected.name;
}

bool is_exercise_function(const std::string& name) {
  static const std::set<std::string> names =
      get_exercise_profiles() | std::views::transform(&ExerciseProfile::functions) |
      std::views::join | std::views::transform(&FunctionSignature::name) |
      std::ranges::to<std::set>();
  return names.contains(name);
}

bool is_chapter_directory(const fs::path& directory) {
  return fnmatch("[0-9][0-9]-[a-z]*", directory.filename().c_str(), 0) == 0;
}

bool is_in_directory(const fs::path& path, const Exercise& exercise) {
  const std::string directory = plain(path.parent_path().filename());
  if (directory == plain(exercise.number())) return true;
  // Two chapters may have exercises of one name.
  const fs::path chapter = path.parent_path().parent_path();
  return directory == plain(exercise.folder.filename()) &&
         (!is_chapter_directory(chapter) || chapter.filename() == exercise.chapter);
}

bool contains_number(const std::string& name, std::string number) {
  for (const char separator : {'.', '_'}) {
    number[number.find_first_of("._")] = separator;
    for (const char* padding : {"", "0"}) {
      const std::string pattern = std::format("*[!0-9]{}{}[!0-9]*", padding, number);
      if (fnmatch(pattern.c_str(), (' ' + name + ' ').c_str(), 0) == 0) return true;
    }
  }
  return false;
}

template <class Predicate>
Profiles filter_profiles(Profiles profiles, const Predicate& predicate) {
  std::erase_if(profiles, [&](const ExerciseProfile* profile) { return !predicate(*profile); });
  return profiles;
}

// Those of `profiles` that satisfy `predicate`, or all if none does.
template <class Predicate>
Profiles narrow_profiles(const Profiles& profiles, const Predicate& predicate) {
  const Profiles subset = filter_profiles(profiles, predicate);
  return subset.empty() ? profiles : subset;
}

std::set<std::string> collect_ids(const Profiles& profiles) {
  std::set<std::string> ids;
  for (const ExerciseProfile* profile : profiles) ids.insert(profile->exercise.id);
  return ids;
}

}  // namespace

const std::vector<ExerciseProfile>& get_exercise_profiles() {
  static const std::vector<ExerciseProfile> profiles = [] {
    std::vector<ExerciseProfile> result;
    std::ranges::transform(all_exercises(), std::back_inserter(result), read_profile);
    return result;
  }();
  return profiles;
}

bool is_named_for(const fs::path& path, const Exercise& exercise) {
  const std::string stem = plain(path.stem());
  if (stem == "exercise" || stem == "exercise-cpp") return is_in_directory(path, exercise);
  const std::string directory = plain(exercise.folder.filename());
  // Browsers and Canvas append " (1)" or "-1" to a name that they have seen before.
  const auto has_prefix = [&](const std::string& name) {
    return (stem + '-').starts_with(name + '-');
  };
  return has_prefix(directory) || has_prefix(plain(exercise.id)) ||
         has_prefix(plain(exercise.number())) || contains_number(path.stem(), exercise.number());
}

Recognition recognize_file(const SubmittedFile& file, const SourceOutline& outline) {
  Profiles course;
  for (const ExerciseProfile& profile : get_exercise_profiles()) course.push_back(&profile);
  const Profiles named = filter_profiles(
      course, [&](const auto& profile) { return is_named_for(file.full_path, profile.exercise); });
  const Profiles in_directory = filter_profiles(course, [&](const auto& profile) {
    return is_in_directory(file.full_path, profile.exercise);
  });
  const auto has_title = [&](const ExerciseProfile& profile) {
    return !profile.starter_title.empty() && file.text.starts_with(profile.starter_title);
  };
  const auto has_location = [&](const ExerciseProfile& profile) {
    return std::ranges::contains(named, &profile) || std::ranges::contains(in_directory, &profile);
  };
  const auto find_declaring = [&](const FunctionSignature& definition, const auto& is_match) {
    const Profiles matches = filter_profiles(course, [&](const ExerciseProfile& profile) {
      return std::ranges::any_of(profile.functions,
                                 std::bind_front(is_match, std::cref(definition)));
    });
    return narrow_profiles(narrow_profiles(matches, has_location), has_title);
  };

  const auto is_called = [&](const FunctionSignature& function) {
    return outline.called_names.contains(function.name);
  };

  Profiles defined;    // The file has their function, with its signature.
  Profiles uncalled;   // It does so, and not as a helper of another function.
  Profiles same_name;  // It has a function of their function's name.
  for (const FunctionSignature& definition : outline.definitions) {
    if (!is_exercise_function(definition.name)) continue;
    same_name.append_range(find_declaring(definition, has_same_name));
    for (const ExerciseProfile* profile : find_declaring(definition, has_same_signature)) {
      defined.push_back(profile);
      if (has_location(*profile) || std::ranges::none_of(profile->functions, is_called))
        uncalled.push_back(profile);
    }
  }

  // The file that `./lab check` reads may also have leftovers of another answer.
  if (file.full_path.filename() == "exercise.cpp")
    uncalled = narrow_profiles(uncalled, has_location);

  const fs::path directory = file.full_path.parent_path();
  const bool is_foreign = in_directory.empty() && is_chapter_directory(directory.parent_path()) &&
                          fnmatch("[0-9]*-[a-z]*", directory.filename().c_str(), 0) == 0;
  if (is_foreign || file.kind != FileKind::source)
    return {.fallback_ids = collect_ids(defined), .is_foreign = is_foreign};
  for (const Profiles& primary : {uncalled, narrow_profiles(named, has_title), defined}) {
    if (!primary.empty()) return {collect_ids(primary), collect_ids(defined)};
  }
  for (const Profiles& fallback : {filter_profiles(course, has_title), same_name, in_directory}) {
    if (!fallback.empty()) return {.fallback_ids = collect_ids(fallback)};
  }
  return {};
}

}  // namespace cyclic::lab
