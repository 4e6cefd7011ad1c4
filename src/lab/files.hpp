#pragma once

#include <functional>

#include "lab/config.hpp"

namespace cyclic::lab {

/// The file's bytes from `offset` on, at most `most` of them. Empty if there is no such file.
std::string read_file(const fs::path& path, std::size_t offset = 0, std::size_t most = 64 << 20);

/// The file's text without a UTF-8 byte order mark, and with LF for each CRLF: the compiler reads
/// all of these forms alike. Empty if there is no such file.
std::string read_source_text(const fs::path& path);

/// Replaces the file in one step, so that nobody sees half of it. Makes its folder. Throws if it
/// cannot, and then leaves the old file as it was.
void write_file(const fs::path& path, const std::string& text, bool executable = false);

/// Lets everyone run the file.
void make_executable(const fs::path& path);

/// Throws unless nothing is at `folder`, or an empty folder: whatever goes there overwrites
/// nothing.
void require_unused(const fs::path& folder);

/// The files below `folder`, as paths from there and by name. Links are listed and never followed.
/// It leaves out build folders, and whichever files and folders `skip` says.
std::vector<fs::path> files_below(const fs::path& folder,
                                  const std::function<bool(const fs::path&)>& skip);

/// The entries of a folder, by name. Empty if there is no such folder.
std::vector<fs::path> sorted_entries(const fs::path& folder);

/// The stems of a folder's .cpp files, by name.
std::vector<std::string> programs_in(const fs::path& folder);

/// The path as the user would type it here: relative if it lies below the current folder, and
/// quoted if a shell needs that.
std::string as_typed(const fs::path& path);

/// The lines of `text`, without their ends.
std::vector<std::string> lines_of(const std::string& text);

/// A temporary folder that is removed with all that is in it.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  /// The folder.
  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace cyclic::lab
