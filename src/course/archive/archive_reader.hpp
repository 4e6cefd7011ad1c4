#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>

struct archive;

namespace cyclic {

/// The file type of an archive entry.
enum class EntryType {
  regular_file,
  directory,
  other,  ///< A symbolic link, hard link, device, FIFO or socket.
};

/// The header of an archive entry.
struct ArchiveEntry {
  /// Unvalidated. UTF-8 if the archive declares an encoding; otherwise the stored bytes.
  std::string path;
  EntryType type = EntryType::regular_file;  ///< Only a regular file has data.
  bool is_executable = false;                ///< Whether the owner's execute bit is set.
  std::optional<std::uint64_t> size;         ///< The declared size in bytes, if there is one.
};

/// Whether a file that is not an archive, such as `A.mtx.gz`, is read as a single entry.
enum class RawFormat { reject, accept };

/// Reads a zip, tar, 7z, rar or cpio archive sequentially, through any compression filter that
/// libarchive has. The format is detected from the content. Local; uses no MPI.
class ArchiveReader {
 public:
  /// Opens `path`. Errors refer to it as `display_name`, or by its path if that is empty.
  /// @throws Error if the file cannot be opened or its format is not recognized.
  explicit ArchiveReader(const std::filesystem::path& path,
                         RawFormat raw_format = RawFormat::reject, std::string display_name = "");

  /// Skips the rest of the current entry, and returns the next header; none at the end.
  /// @throws Error if the archive is corrupt or truncated.
  std::optional<ArchiveEntry> read_next_entry();

  /// Reads the current entry's next bytes into `buffer`, and returns their count; 0 at its end.
  /// @throws Error if the data is corrupt, truncated or encrypted.
  std::size_t read_data(std::span<char> buffer);

  /// Whether the file is a single stream, not an archive. @pre An entry has been read.
  [[nodiscard]] bool is_raw() const;
  /// Whether the whole file passes through a compression filter, as a `.gz` or `.tar.xz` does.
  [[nodiscard]] bool has_compression_filter() const;
  /// The name that errors use for the archive.
  [[nodiscard]] const std::string& get_display_name() const { return display_name_; }

 private:
  [[noreturn]] void throw_read_error() const;

  std::unique_ptr<::archive, int (*)(::archive*)> handle_;
  std::string display_name_;
};

}  // namespace cyclic
