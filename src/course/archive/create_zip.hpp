#pragma once

#include <span>
#include <string>

namespace cyclic {

/// A regular file to put in a zip archive.
struct ZipEntry {
  std::string path;            ///< Relative, in UTF-8, with `/` as the separator.
  std::string content;         ///< The file's bytes.
  bool is_executable = false;  ///< Mode 0755 instead of 0644.
};

/// Returns the bytes of a zip archive of `entries`, so that the caller can write the file
/// atomically. Local; uses no MPI. @throws Error if libarchive fails.
std::string create_zip(std::span<const ZipEntry> entries);

}  // namespace cyclic
