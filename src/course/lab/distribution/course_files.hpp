#pragma once

#include <map>

#include "lab/config.hpp"

// Which files of a directory belong to the course: what a handout has, and what an update brings.
// Files are chosen by an allow-list. Nothing is copied first and removed later.
namespace cyclic::lab {

/// The file whose presence marks a copy of the course as a handout.
constexpr const char* handout_marker = "HANDOUT.md";

/// The content of one file.
struct CourseFile {
  std::string text;         ///< Its bytes.
  bool executable = false;  ///< Whether its owner may run it.
};

/// Files by their paths from the top of a copy.
using CourseFiles = std::map<fs::path, CourseFile>;

/// Reads the file at `path`. Throws Error if it cannot be read whole.
CourseFile read_course_file(const fs::path& path);

/// Replaces the file at `path` atomically, with the current time as its modification time.
void write_course_file(const fs::path& path, const CourseFile& file);

/// Whether the relative `path` is a solution, or belongs to a test that needs solutions.
bool needs_solutions(const fs::path& path);

/// Reads the course's files from one copy of it.
struct CourseReader {
  fs::path root;                ///< The top of the copy.
  bool with_solutions = false;  ///< Whether to read what a handout must not have.

  /// The files at or below the relative `path`, without links, hidden files, editors' backups,
  /// builds, submissions and grades.
  [[nodiscard]] std::vector<fs::path> list_files(const fs::path& path) const;
  /// Adds list_files(path) to `files`.
  void add_path(CourseFiles& files, const fs::path& path) const;
  /// Adds everything but the chapters and the exercises.
  void add_common_files(CourseFiles& files) const;
  /// Adds the exercise `id`, with at most `max_hint_count` hints unless `with_solutions`. Its
  /// exercise.cpp is its starter, whatever this copy has there. Throws Error if that is missing.
  void add_exercise(CourseFiles& files, const std::string& id, std::size_t max_hint_count) const;
};

}  // namespace cyclic::lab
