#include "lab/rules.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "cyclic/layout/error.hpp"
#include "lab/process.hpp"

namespace cyclic::lab {
namespace {

using diagnosis::Diagnosis;

std::vector<fs::path> included_files(const std::string& dependencies) {
  std::vector<fs::path> files;
  std::string word;
  for (std::size_t k = dependencies.find(": ") + 1; k < dependencies.size(); ++k) {
    const char letter = dependencies[k];
    if ((letter == '\\' && dependencies[k + 1] != '\n') ||
        (letter == '$' && dependencies[k + 1] == '$')) {
      word += dependencies[++k];
    } else if (letter != ' ' && letter != '\n' && letter != '\\') {
      word += letter;
    } else if (!word.empty()) {
      files.emplace_back(word);
      word.clear();
    }
  }
  return files;
}

// The compiler takes even <../../anything> for a system header, so its opinion is not asked. It
// names a header with its links followed or not, whichever is shorter.
bool belongs_to_system(const fs::path& file) {
  static const std::vector<fs::path> folders = [] {
    std::vector<fs::path> spellings;
    for (const std::string& folder : config().system_folders + config().mpi_folders) {
      spellings.push_back(fs::path(folder).lexically_normal());
      spellings.push_back(fs::weakly_canonical(folder));
    }
    return spellings;
  }();
  const std::string name = fs::absolute(file).lexically_normal();
  return std::ranges::any_of(
      folders, [&](const fs::path& folder) { return name.starts_with((folder / "").string()); });
}

// The first symbol that fits one of the shell patterns.
std::optional<std::string> first_match(const std::vector<std::string>& symbols,
                                       const std::vector<std::string>& patterns) {
  for (const std::string& symbol : symbols) {
    for (const std::string& pattern : patterns) {
      for (const std::string& form : {pattern, pattern + "_c", '_' + pattern}) {
        if (fnmatch(form.c_str(), symbol.c_str(), 0) == 0) return symbol;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

Diagnosis diagnose_forbidden_include(const fs::path& file) {
  return {"forbidden", concat("The answer includes ", file.filename().string(),
                              ". It may use task.hpp, MPI and the standard library.\nOnly "
                              "exercise.cpp is graded, so all of your code must be in that file.")};
}

std::optional<Diagnosis> forbidden_file(const fs::path& answer, const fs::path& file) {
  if (belongs_to_system(file)) return std::nullopt;
  const fs::path chapter = fs::weakly_canonical(answer).parent_path().parent_path();
  if (fs::weakly_canonical(file).string().starts_with((chapter / "").string())) return std::nullopt;
  return diagnose_forbidden_include(file);
}

std::optional<Diagnosis> broken_rule(const Exercise& exercise, const fs::path& answer,
                                     const std::string& dependencies,
                                     const std::vector<std::string>& symbols) {
  for (const fs::path& file : included_files(dependencies)) {
    if (auto fault = forbidden_file(answer, file)) return fault;
  }
  if (const auto used = first_match(symbols, {"cyclic::*", "* cyclic::*", "cyclic_*"})) {
    return Diagnosis{"forbidden", "The answer calls " + *used +
                                      ". Exercises are written on plain MPI, without the library."};
  }
  if (const auto used = first_match(
          symbols, {"PMPI_*", "dlsym", "MPI_Init", "MPI_Init_thread", "MPI_Finalize"})) {
    return Diagnosis{"forbidden", "The answer calls " + *used +
                                      ". The checker starts, watches and ends MPI itself."};
  }
  if (const auto used = first_match(symbols, exercise.forbidden)) {
    return Diagnosis{"forbidden",
                     "The answer calls " + *used + ", and the task is to do without it."};
  }
  return std::nullopt;
}

std::optional<Diagnosis> uncounted_traffic(const std::vector<std::string>& symbols) {
  const auto used = first_match(symbols, {"MPI_File_*",
                                          "MPI_Win_shared_query",
                                          "MPI_Rput",
                                          "MPI_Rget*",
                                          "MPI_Raccumulate",
                                          "MPI_Get_accumulate",
                                          "MPI_Fetch_and_op",
                                          "MPI_Compare_and_swap",
                                          "MPI_Put_c",
                                          "MPI_Get_c",
                                          "MPI_Accumulate_c",
                                          "MPI_Intercomm_create",
                                          "MPI_Isendrecv*",
                                          "MPI_Sendrecv_replace_c",
                                          "MPI_Psend_init",
                                          "MPI_Bcast_init",
                                          "MPI_*[Gg]ather*_init",
                                          "MPI_*[Ss]ca[tn]*_init",
                                          "MPI_*[Aa]lltoall*_init",
                                          "MPI_*[Rr]educe*_init"});
  if (!used) return std::nullopt;
  return Diagnosis{"forbidden", "This exercise has a budget, and the checker cannot count what " +
                                    *used +
                                    " moves.\nUse messages, collectives, MPI_Put or MPI_Get."};
}

}  // namespace cyclic::lab
