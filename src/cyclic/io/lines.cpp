#include "cyclic/io/lines.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "cyclic/layout/error.hpp"

namespace cyclic {

std::ifstream open_input(const std::filesystem::path& path) {
  const std::string name = path.string();
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path, error);
  require(!error, name, ": cannot be read: ", error.message());
  require(!is_directory(status), name, ": is a directory, not a file");
  require(is_regular_file(status), name,
          ": is a pipe or a device; each rank reads its own part, so save it to a file first");
  std::ifstream in(path, std::ios::binary);
  require(in.is_open(), name, ": cannot be read: ", std::generic_category().message(errno));
  return in;
}

std::string read_start(std::istream& in) {
  std::string start(512, '\0');
  in.seekg(0).read(start.data(), std::ssize(start));
  start.resize(in.gcount());
  in.clear();
  in.seekg(0);
  return start;
}

// [line-reader]
// Start one byte early, and throw away all up to the next newline. If a line starts exactly at
// `first`, that is only the newline before it; otherwise it is the end of a neighbour's line.
LineReader::LineReader(std::istream& in, Index first, Index last, char newline)
    : in_(in),
      first_(first),
      last_(last),
      offset_(std::max<Index>(first - 1, 0)),
      newline_(newline) {
  in_.clear();
  in_.seekg(offset_);
}

std::optional<std::string_view> LineReader::next() {
  if (offset_ < first_) take_line();
  if (offset_ >= last_) return std::nullopt;
  return take_line();  // It may end beyond `last`.
}
// [/line-reader]

std::string_view LineReader::take_line() {
  std::size_t end = unread_.find(newline_);
  while (end == std::string_view::npos && std::ssize(unread_) <= longest_line && read_chunk()) {
    end = unread_.find(newline_);
  }
  const std::string_view line = unread_.substr(0, end);
  require(std::ssize(line) <= longest_line, "the line is longer than ", longest_line, " bytes");
  unread_.remove_prefix(std::min(line.size() + 1, unread_.size()));
  offset_ += std::ssize(line) + 1;
  return line;
}

bool LineReader::read_chunk() {
  constexpr Index chunk = Index{1} << 16;
  const Index kept = std::ssize(unread_);
  buffer_.erase(0, buffer_.size() - kept);
  buffer_.resize(kept + chunk);
  in_.read(&buffer_[kept], chunk);
  if (in_.bad()) throw Error("reading failed: " + std::generic_category().message(errno));
  buffer_.resize(kept + in_.gcount());
  unread_ = buffer_;
  return in_.gcount() > 0;
}

}  // namespace cyclic
