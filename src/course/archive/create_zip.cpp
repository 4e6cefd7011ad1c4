#include "course/archive/create_zip.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <ctime>
#include <format>
#include <memory>

#include "course/archive/utf8_locale.hpp"
#include "cyclic/layout/error.hpp"

namespace cyclic {
namespace {

la_ssize_t append_to_string(archive* /*writer*/, void* output, const void* data, std::size_t size) {
  static_cast<std::string*>(output)->append(static_cast<const char*>(data), size);
  return static_cast<la_ssize_t>(size);
}

}  // namespace

std::string create_zip(std::span<const ZipEntry> entries) {
  const detail::ScopedUtf8Locale locale;
  std::string bytes;
  const std::unique_ptr<archive, decltype(&archive_write_free)> writer(archive_write_new(),
                                                                       archive_write_free);
  const auto check_status = [&](la_ssize_t status) {
    if (status >= ARCHIVE_OK) return;
    const char* reason = archive_error_string(writer.get());
    throw Error(std::format("cannot create a zip archive: {}", reason != nullptr ? reason : ""));
  };
  check_status(archive_write_set_format_zip(writer.get()));
  check_status(archive_write_set_bytes_in_last_block(writer.get(), 1));  // No padding.
  check_status(archive_write_open(writer.get(), &bytes, nullptr, append_to_string, nullptr));
  for (const ZipEntry& entry : entries) {
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> header(archive_entry_new(),
                                                                               archive_entry_free);
    archive_entry_set_pathname(header.get(), entry.path.c_str());
    archive_entry_set_filetype(header.get(), AE_IFREG);
    archive_entry_set_perm(header.get(), entry.is_executable ? 0755 : 0644);
    archive_entry_set_size(header.get(), std::ssize(entry.content));
    archive_entry_set_mtime(header.get(), std::time(nullptr), 0);
    check_status(archive_write_header(writer.get(), header.get()));
    check_status(archive_write_data(writer.get(), entry.content.data(), entry.content.size()));
  }
  check_status(archive_write_close(writer.get()));
  return bytes;
}

}  // namespace cyclic
