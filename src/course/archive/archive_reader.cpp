#include "course/archive/archive_reader.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <format>

#include "course/archive/utf8_locale.hpp"
#include "cyclic/layout/error.hpp"

namespace cyclic {
namespace {

EntryType get_entry_type(archive_entry* header) {
  if (archive_entry_hardlink(header) != nullptr) return EntryType::other;
  switch (archive_entry_filetype(header)) {
    case AE_IFREG: return EntryType::regular_file;
    case AE_IFDIR: return EntryType::directory;
    default: return EntryType::other;
  }
}

}  // namespace

ArchiveReader::ArchiveReader(const std::filesystem::path& path, RawFormat raw_format,
                             std::string display_name)
    : handle_(archive_read_new(), archive_read_free),
      display_name_(display_name.empty() ? path.string() : std::move(display_name)) {
  const detail::ScopedUtf8Locale locale;
  archive_read_support_filter_all(handle_.get());
  // archive_read_support_format_all would add mtree, which takes some plain text for an archive.
  for (const auto enable_format :
       {archive_read_support_format_zip, archive_read_support_format_tar,
        archive_read_support_format_7zip, archive_read_support_format_rar,
        archive_read_support_format_rar5, archive_read_support_format_cpio,
        archive_read_support_format_empty})
    enable_format(handle_.get());
  if (raw_format == RawFormat::accept) archive_read_support_format_raw(handle_.get());
  constexpr std::size_t block_size = 1 << 16;
  if (archive_read_open_filename(handle_.get(), path.c_str(), block_size) != ARCHIVE_OK)
    throw_read_error();
}

std::optional<ArchiveEntry> ArchiveReader::read_next_entry() {
  const detail::ScopedUtf8Locale locale;
  archive_entry* header = nullptr;
  const int status = archive_read_next_header(handle_.get(), &header);
  if (status == ARCHIVE_EOF) return std::nullopt;
  if (status != ARCHIVE_OK && status != ARCHIVE_WARN) throw_read_error();
  const char* path = archive_entry_pathname(header);
  if (path == nullptr) throw_read_error();
  ArchiveEntry entry{.path = path,
                     .type = get_entry_type(header),
                     .is_executable = (archive_entry_perm(header) & S_IXUSR) != 0};
  if (archive_entry_size_is_set(header) != 0) entry.size = archive_entry_size(header);
  return entry;
}

std::size_t ArchiveReader::read_data(std::span<char> buffer) {
  const la_ssize_t byte_count = archive_read_data(handle_.get(), buffer.data(), buffer.size());
  if (byte_count < 0) throw_read_error();
  return byte_count;
}

bool ArchiveReader::is_raw() const { return archive_format(handle_.get()) == ARCHIVE_FORMAT_RAW; }

bool ArchiveReader::has_compression_filter() const {
  return archive_filter_code(handle_.get(), 0) != ARCHIVE_FILTER_NONE;
}

void ArchiveReader::throw_read_error() const {
  const char* reason = archive_error_string(handle_.get());
  throw Error(std::format("cannot read archive {}: {}", display_name_,
                          reason != nullptr ? reason : "it is corrupt or truncated"));
}

}  // namespace cyclic
