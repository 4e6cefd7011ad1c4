#include "course/archive/extract_archive.hpp"

#include <algorithm>
#include <array>
#include <fstream>

#include "cyclic/layout/error.hpp"

namespace cyclic {

namespace fs = std::filesystem;

void ExtractionBudget::consume(std::uint64_t entries, std::uint64_t bytes,
                               std::string_view archive_name) {
  require(entries <= max_entry_count - entry_count, "archive ", archive_name,
          " exceeds the limit of ", max_entry_count, " entries");
  require(bytes <= max_byte_count - byte_count, "archive ", archive_name,
          " expands past the limit of ", max_byte_count >> 20, " MiB");
  entry_count += entries;
  byte_count += bytes;
}

fs::path validate_entry_path(const ArchiveEntry& entry, std::string_view archive_name) {
  std::string name = entry.path;
  std::ranges::replace(name, '\\', '/');
  const fs::path path = name;
  require(path.is_relative() && !std::ranges::contains(path, fs::path("..")), "archive ",
          archive_name, " has an entry that escapes its directory: ", entry.path);
  fs::path normalized;
  for (const fs::path& component : path) {
    if (!component.empty() && component != ".") normalized /= component;
  }
  return normalized;
}

void read_entry_data(ArchiveReader& reader, const ArchiveEntry& entry, ExtractionBudget& budget,
                     const std::function<void(std::string_view)>& write_chunk) {
  std::uint64_t prepaid_bytes = entry.size.value_or(0);
  budget.consume(1, prepaid_bytes, reader.get_display_name());
  if (entry.type != EntryType::regular_file) return;
  std::array<char, 1 << 16> buffer;
  while (const std::uint64_t byte_count = reader.read_data(buffer)) {
    // The declared size may be absent or false.
    const std::uint64_t covered_bytes = std::min(prepaid_bytes, byte_count);
    prepaid_bytes -= covered_bytes;
    budget.consume(0, byte_count - covered_bytes, reader.get_display_name());
    write_chunk({buffer.data(), byte_count});
  }
}

std::vector<fs::path> extract_archive(const fs::path& archive_path,
                                      const fs::path& output_directory, ExtractionBudget& budget) {
  ArchiveReader reader(archive_path);
  std::vector<fs::path> skipped_paths;
  while (const std::optional<ArchiveEntry> entry = reader.read_next_entry()) {
    const fs::path relative_path = validate_entry_path(*entry, reader.get_display_name());
    const fs::path path = output_directory / relative_path;
    if (entry->type != EntryType::regular_file) budget.consume(1, 0, reader.get_display_name());
    if (entry->type == EntryType::other) {
      skipped_paths.push_back(relative_path);
      continue;
    }
    std::error_code error;
    fs::create_directories(entry->type == EntryType::directory ? path : path.parent_path(), error);
    require(!error, "cannot extract ", entry->path, " from ", reader.get_display_name(), ": ",
            error.message());
    if (entry->type == EntryType::directory) continue;

    std::ofstream file(path, std::ios::binary | std::ios::noreplace);
    read_entry_data(reader, *entry, budget, [&](std::string_view chunk) { file << chunk; });
    file.close();
    require(file.good(), "cannot extract ", entry->path, " from ", reader.get_display_name(), ": ",
            path.string(), " already exists or cannot be written");
    if (entry->is_executable) {
      fs::permissions(path, fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                      fs::perm_options::add);
    }
  }
  return skipped_paths;
}

}  // namespace cyclic
