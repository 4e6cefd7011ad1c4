#pragma once

#include "lab/config.hpp"

namespace cyclic::lab {

/// What a file may hold, by its extension.
enum class FileKind {
  source,   ///< C++ source.
  text,     ///< A header, backup, text file or file with no extension: it may hold an answer.
  archive,  ///< Its entries are listed as files of their own, below its path.
  other,    ///< Only its name is read.
};

/// A file below an argument of `./lab grade`, possibly inside archives.
struct SubmittedFile {
  fs::path path;                    ///< Relative to the argument; its file name if it is a file.
  fs::path full_path;               ///< Absolute, with each archive as a directory.
  FileKind kind = FileKind::other;  ///< By its extension.
  std::string text;                 ///< The decoded content of a source or text file.
  std::string error;                ///< Why it cannot be read, or was refused; empty if neither.
};

/// The file that marks a directory as the grader's own output.
inline constexpr const char* output_manifest_name = ".grading-manifest";

/// Lists the files of the directory, archive or single file `argument`, sorted by path, and expands
/// nested archives. Omits hidden files, follows no link below `argument`, and writes only temporary
/// files. A fault in a file or an archive becomes its `error`; a refused archive has no entries.
/// @throws Error if an archive of several students' files is itself corrupt or refused.
std::vector<SubmittedFile> read_submitted_files(const fs::path& argument);

}  // namespace cyclic::lab
