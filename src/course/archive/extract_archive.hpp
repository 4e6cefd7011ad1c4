#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "course/archive/archive_reader.hpp"

// Safe expansion of untrusted archives. All functions are local, and use no MPI.
namespace cyclic {

/// Limits on what archives expand to. Nested archives share one budget.
struct ExtractionBudget {
  std::uint64_t max_byte_count = std::uint64_t{1} << 30;  ///< Of all entries, expanded.
  std::uint64_t max_entry_count = 200'000;                ///< Directories included.
  std::uint64_t byte_count = 0;                           ///< Used so far.
  std::uint64_t entry_count = 0;                          ///< Used so far.

  /// Adds to the used counts. @throws Error that names `archive_name` if a limit is exceeded.
  void consume(std::uint64_t entries, std::uint64_t bytes, std::string_view archive_name);
};

/// Returns the path of `entry` as a normalized relative path, with `\` read as a separator. It is
/// empty for the archive's root directory.
/// @throws Error that names `archive_name` if the path is absolute or has a `..` component.
std::filesystem::path validate_entry_path(const ArchiveEntry& entry, std::string_view archive_name);

/// Passes the data of `entry`, the current one of `reader`, to `write_chunk`, and charges the entry
/// to `budget`. An oversized entry that declares its size is refused before it is expanded.
/// @throws Error if the budget is exceeded or the data is corrupt.
void read_entry_data(ArchiveReader& reader, const ArchiveEntry& entry, ExtractionBudget& budget,
                     const std::function<void(std::string_view)>& write_chunk);

/// Extracts the regular files and directories of `archive_path` into `output_directory`, which
/// should be new or empty. Keeps execute bits. Creates no links or devices, and overwrites nothing.
/// @return The paths of the links and devices that were skipped.
/// @throws Error if the archive is corrupt, an entry escapes the directory or already exists, or
/// `budget` is exceeded. The entries extracted until then remain.
std::vector<std::filesystem::path> extract_archive(const std::filesystem::path& archive_path,
                                                   const std::filesystem::path& output_directory,
                                                   ExtractionBudget& budget);

}  // namespace cyclic
