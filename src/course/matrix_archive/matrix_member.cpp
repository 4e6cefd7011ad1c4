#include "course/matrix_archive/matrix_member.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <vector>

#include "cyclic/io/compression.hpp"
#include "cyclic/io/fields.hpp"
#include "cyclic/layout/error.hpp"

namespace cyclic {
namespace {

namespace fs = std::filesystem;

// How likely a member is to be the matrix, in ascending order.
enum class Priority { None, OtherFile, MarketFile, SuiteSparseMatrix };

// Whether `path` ends in `.mtx`, in any case, or in that and a suffix such as `.gz`.
bool has_market_suffix(const fs::path& path) {
  const std::string name = to_lower_case(path.filename().string());
  return name.ends_with(".mtx" + detail::find_compressed_suffix(path));
}

Priority get_priority(const ArchiveEntry& entry, const fs::path& path) {
  // macOS stores the attributes of A.mtx in a member ._A.mtx.
  if (entry.type != EntryType::regular_file || path.filename().string().starts_with("._")) {
    return Priority::None;
  }
  if (!has_market_suffix(path)) return Priority::OtherFile;
  return path.stem() == path.parent_path().filename() ? Priority::SuiteSparseMatrix
                                                      : Priority::MarketFile;
}

// The first 20 of `paths`. Control characters are replaced, as a terminal would execute them.
std::string format_members(const std::vector<std::string>& paths) {
  constexpr std::size_t max_listed_count = 20;
  std::string text = paths | std::views::take(max_listed_count) |
                     std::views::join_with(std::string_view(", ")) | std::ranges::to<std::string>();
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
  if (paths.size() > max_listed_count) {
    text += std::format(" and {} more", paths.size() - max_listed_count);
  }
  return text;
}

}  // namespace

std::string extract_matrix_member(ArchiveReader& reader, ExtractionBudget& budget,
                                  const std::function<void()>& start_member,
                                  const std::function<void(std::string_view)>& write_chunk) {
  const std::string& archive_name = reader.get_display_name();
  std::vector<std::string> market_files;
  std::vector<std::string> other_files;
  Priority best_priority = Priority::None;
  fs::path best_path;
  while (const std::optional<ArchiveEntry> entry = reader.read_next_entry()) {
    budget.consume(0, entry->path.size(), archive_name);  // The lists keep the name in memory.
    const fs::path path = fs::path(entry->path).lexically_normal();
    const Priority priority = get_priority(*entry, path);
    if (priority != Priority::None) {
      (priority == Priority::OtherFile ? other_files : market_files).push_back(path);
    }
    if (priority <= best_priority) {
      read_entry_data(reader, *entry, budget, [](std::string_view /*chunk*/) {});
      continue;
    }
    best_priority = priority;
    best_path = path;
    start_member();
    read_entry_data(reader, *entry, budget, write_chunk);
  }

  std::vector<std::string>& candidates = market_files.empty() ? other_files : market_files;
  require(!candidates.empty(), "the archive has no regular file");
  auto candidate_count = std::ssize(candidates);
  if (best_priority == Priority::SuiteSparseMatrix) {
    const std::string auxiliary_prefix =
        (best_path.parent_path() / best_path.stem()).string() + '_';
    candidate_count -= std::ranges::count_if(
        candidates, [&](const std::string& path) { return path.starts_with(auxiliary_prefix); });
  }
  if (candidate_count == 1) return format_members({best_path});
  std::ranges::sort(candidates);
  throw Error(
      std::format("the archive has {} members that could be the matrix: {}; extract "
                  "one, and pass that file",
                  candidates.size(), format_members(candidates)));
}

}  // namespace cyclic
