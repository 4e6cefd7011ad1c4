#include "course/lab/grading/grader_state.hpp"

#include <charconv>
#include <format>
#include <random>

#include "course/lab/system/content_hash.hpp"
#include "lab/files.hpp"
#include "lab/process.hpp"

namespace cyclic::lab {
namespace {

constexpr unsigned max_seed = 999'999'999;

fs::path get_state_directory() {
  const char* directory = std::getenv("CYCLIC_GRADING_DIRECTORY");
  return directory != nullptr ? fs::absolute(directory) : config().source / ".progress/grading";
}

// A check includes the library's and the chapters' headers, and runs under the code in src/.
std::string hash_checker() {
  std::vector<fs::path> files{config().source / "environment.yml",
                              config().source / "cmake/launch.env"};
  for (const fs::path& tree : {config().source / "src", config().source / "chapters"}) {
    for (const fs::path& file : files_below(tree, [](const fs::path&) { return false; })) {
      if (file.extension() == ".hpp" || file.extension() == ".cpp") files.push_back(tree / file);
    }
  }
  return hash_text(hash_files(files) + capture({config().compiler, "--version"}).output +
                   config().mpiexec.front());
}

// For a read-only checkout: stable, and unknown to students, who cannot see its file times.
unsigned derive_installation_seed(const Exercise& exercise) {
  const auto time = fs::last_write_time(config().source / "lab").time_since_epoch();
  return 1 + std::hash<std::string>()(std::format("{} {}", exercise.chapter, time)) % max_seed;
}

// A saved result ends with its answer, since the hash in its name is not collision-resistant.
std::string format_trailer(const std::string& answer) { return '\0' + answer + '\0'; }

}  // namespace

std::vector<unsigned> load_or_create_seeds(const std::vector<Exercise>& exercises) {
  const unsigned new_seed = 1 + std::random_device()() % max_seed;
  std::vector<unsigned> seeds;
  for (const Exercise& exercise : exercises) {
    const fs::path path = get_state_directory() / "seeds" / exercise.id;
    const std::string text = read_file(path);
    unsigned& seed = seeds.emplace_back(new_seed);
    if (std::from_chars(text.data(), text.data() + text.size(), seed).ec == std::errc()) continue;
    try {
      write_file(path, std::format("{}\n", seed));
    } catch (const std::exception&) {
      seed = derive_installation_seed(exercise);
    }
  }
  return seeds;
}

ResultCache::ResultCache(const Grades& grades, bool is_sandboxed) {
  const std::string checker_hash = hash_checker();
  for (std::size_t index = 0; index < grades.exercises.size(); ++index) {
    const Exercise& exercise = grades.exercises[index];
    const std::string key = std::format("{} {} {} {}", checker_hash, hash_check_inputs(exercise),
                                        grades.seeds[index], is_sandboxed);
    directories_.push_back(get_state_directory() / "results" / exercise.id / hash_text(key));
  }
}

std::optional<Mark> ResultCache::load_mark(std::size_t exercise_index,
                                           const std::string& answer) const {
  std::string text = read_file(directories_[exercise_index] / hash_text(answer));
  const std::string trailer = format_trailer(answer);
  if (!text.ends_with(trailer)) return std::nullopt;
  text.resize(text.size() - trailer.size());
  const std::size_t line_end = text.find('\n');
  return Mark{text.substr(0, line_end), text.substr(line_end + 1)};
}

bool ResultCache::save_mark(std::size_t exercise_index, const std::string& answer,
                            const Mark& mark) const try {
  write_file(directories_[exercise_index] / hash_text(answer),
             mark.outcome + '\n' + mark.feedback + format_trailer(answer));
  return true;
} catch (const std::exception&) {
  return false;
}

}  // namespace cyclic::lab
