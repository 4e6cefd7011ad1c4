#include "lab/files.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <fstream>
#include <sstream>

#include "cyclic/layout/error.hpp"

namespace cyclic::lab {

std::string read_file(const fs::path& path, std::size_t offset, std::size_t most) {
  std::error_code missing;
  const std::size_t size = fs::file_size(path, missing);
  if (missing || size <= offset) return "";
  std::string text(std::min(size - offset, most), '\0');
  std::ifstream file(path, std::ios::binary);
  file.seekg(static_cast<std::streamoff>(offset));
  file.read(text.data(), std::ssize(text));
  text.resize(file.gcount());
  return text;
}

std::string read_source_text(const fs::path& path) {
  const std::string bytes = read_file(path);
  std::string text;
  for (std::size_t index = bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0; index < bytes.size();
       ++index) {
    if (bytes[index] != '\r' || bytes[index + 1] != '\n') text += bytes[index];
  }
  return text;
}

void write_file(const fs::path& path, const std::string& text, bool executable) {
  static std::atomic<int> write_count = 0;  // Threads may write one file at once.
  fs::create_directories(fs::absolute(path).parent_path());
  const fs::path draft = concat(path.string(), ".draft-", getpid(), '-', write_count++);
  std::ofstream file(draft, std::ios::binary);
  file << text;
  file.close();
  if (!file) fs::remove(draft);
  require(file.good(), "cannot write ", path.string());
  if (executable) make_executable(draft);
  fs::rename(draft, path);
}

void make_executable(const fs::path& path) {
  fs::permissions(path, fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                  fs::perm_options::add);
}

void require_unused(const fs::path& folder) {
  require(!folder.empty(), "the folder's name is empty");
  require(
      !fs::exists(fs::symlink_status(folder)) || (fs::is_directory(folder) && fs::is_empty(folder)),
      folder.string(), " is there already. Name a new or empty folder: nothing is overwritten.");
}

std::vector<fs::path> files_below(const fs::path& folder,
                                  const std::function<bool(const fs::path&)>& skip) {
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    const bool is_folder = fs::is_directory(entry->symlink_status());
    if (skip(entry->path()) || (is_folder && fs::exists(entry->path() / "CMakeCache.txt"))) {
      entry.disable_recursion_pending();
    } else if (!is_folder) {
      files.push_back(entry->path().lexically_relative(folder));
    }
  }
  std::ranges::sort(files);
  return files;
}

std::vector<fs::path> sorted_entries(const fs::path& folder) {
  std::error_code missing;
  std::vector<fs::path> entries(fs::directory_iterator(folder, missing), fs::directory_iterator{});
  std::ranges::sort(entries);
  return entries;
}

std::vector<std::string> programs_in(const fs::path& folder) {
  std::vector<std::string> stems;
  for (const fs::path& file : sorted_entries(folder)) {
    if (file.extension() == ".cpp") stems.push_back(file.stem());
  }
  return stems;
}

std::string as_typed(const fs::path& path) {
  const std::string relative = path.lexically_proximate(fs::current_path()).string();
  std::string text = relative.starts_with("..") ? path.string() : relative;
  if (text.find_first_of(" \t\n'\"\\$`&;|<>()*?[]#!{}") == std::string::npos) return text;
  std::string quoted = "'";
  for (const char letter : text) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + '\'';
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream in(text);
  for (std::string line; std::getline(in, line);) lines.push_back(line);
  return lines;
}

Scratch::Scratch() {
  std::string name = (fs::canonical(fs::temp_directory_path()) / "cyclic-XXXXXX").string();
  require(mkdtemp(name.data()) != nullptr, "cannot make a folder in ",
          fs::temp_directory_path().string());
  path_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace cyclic::lab
