#pragma once

#include <map>
#include <set>

#include "lab/config.hpp"

namespace cyclic::lab {

/// The directory of `./lab grade -o`. A repeated command may replace the files that it wrote there;
/// nothing else is overwritten. A manifest records the command, and the hash of each file.
class OutputDirectory {
 public:
  /// Creates or reopens `path` for the run that `command_key` identifies.
  /// @throws Error if it holds anything but that run's output, or an output file has been edited.
  OutputDirectory(fs::path path, const std::string& command_key);

  /// Replaces the earlier output by `files`, which maps relative paths to contents.
  /// @throws Error, before it writes anything, if that would overwrite someone else's content.
  void replace_files(const std::map<std::string, std::string>& files);

 private:
  void require_unmodified(const std::string& name) const;

  fs::path path_;
  std::string manifest_;
  std::map<std::string, std::set<std::string>> hashes_;  // Of every version written, by name.
};

}  // namespace cyclic::lab
