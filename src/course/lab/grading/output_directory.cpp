#include "course/lab/grading/output_directory.hpp"

#include <algorithm>
#include <ranges>

#include "course/lab/grading/submitted_files.hpp"
#include "course/lab/system/content_hash.hpp"
#include "cyclic/layout/error.hpp"
#include "lab/files.hpp"

namespace cyclic::lab {

OutputDirectory::OutputDirectory(fs::path path, const std::string& command_key)
    : path_(std::move(path)), manifest_(read_file(path_ / output_manifest_name)) {
  const std::string first_line = hash_text(command_key) + '\n';
  if (!manifest_.starts_with(first_line)) {
    require_unused(path_);
    manifest_ = first_line;
    write_file(path_ / output_manifest_name, manifest_);
  }
  for (const std::string& line : lines_of(manifest_.substr(first_line.size()))) {
    const std::size_t space = line.find(' ');
    hashes_[line.substr(space + 1)].insert(line.substr(0, space));
  }
  for (const std::string& name : hashes_ | std::views::keys) require_unmodified(name);
}

void OutputDirectory::replace_files(const std::map<std::string, std::string>& files) {
  for (const std::string& name : files | std::views::keys) hashes_.try_emplace(name);
  for (const std::string& name : hashes_ | std::views::keys) require_unmodified(name);
  // The manifest goes first and keeps the old hashes, so a run may be killed at any point.
  for (const auto& [name, content] : files) {
    const std::string hash = hash_text(content);
    if (hashes_[name].insert(hash).second) manifest_ += hash + ' ' + name + '\n';
  }
  write_file(path_ / output_manifest_name, manifest_);
  for (const auto& [name, content] : files) write_file(path_ / name, content);
  for (const std::string& name : hashes_ | std::views::keys) {
    if (!files.contains(name)) fs::remove(path_ / name);
  }
}

void OutputDirectory::require_unmodified(const std::string& name) const {
  const fs::path file = path_ / name;
  const std::string content = read_file(file, 0, std::string::npos);
  require(!fs::exists(file) || hashes_.at(name).contains(hash_text(content)), file.string(),
          " has been edited, and nothing is overwritten. Name a new directory: the saved results "
          "are used there too.");
}

}  // namespace cyclic::lab
