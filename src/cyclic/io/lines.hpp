#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

#include "cyclic/layout/index.hpp"

namespace cyclic {

/// The longest line of a text file, in bytes. It bounds the memory that a bad file can claim.
inline constexpr Index longest_line = Index{1} << 20;

/// Opens a file to read its bytes. Local. Throws an Error that names the file and the cause if it
/// is missing, unreadable, or not a regular file, in which alone each rank can seek its own part.
std::ifstream open_input(const std::filesystem::path& path);

/// The first 512 bytes of `in`, or all if it has fewer: enough to recognize a format. Rewinds `in`.
/// Local.
std::string read_start(std::istream& in);

/// The lines that start within a range of a file's bytes, read a chunk at a time.
///
/// Readers of neighbouring ranges see every line exactly once, wherever the boundary falls. All
/// members are local.
class LineReader {
 public:
  /// For the lines whose first byte lies in [first, last). `in` must outlive the reader.
  LineReader(std::istream& in, Index first, Index last, char newline);

  /// The next line without its `newline`, valid until the next call; none at the end of the range.
  /// Throws Error for a line over longest_line, or if reading fails.
  std::optional<std::string_view> next();

  /// Where in the file the next line starts.
  [[nodiscard]] Index offset() const { return offset_; }

 private:
  std::string_view take_line();
  bool read_chunk();

  std::istream& in_;
  Index first_;
  Index last_;
  Index offset_;
  char newline_;
  std::string buffer_;
  std::string_view unread_;
};

}  // namespace cyclic
