#include "course/matrix_archive/stream_compression.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <zlib.h>

#include <algorithm>
#include <format>
#include <memory>
#include <system_error>
#include <utility>
#include <vector>

#include "cyclic/io/posix_file.hpp"
#include "cyclic/layout/error.hpp"

namespace cyclic {
namespace {

using detail::CompressionFormat;
using ArchiveHandle = std::unique_ptr<archive, decltype(&archive_free)>;

constexpr Index chunk_bytes = Index{1} << 16;
constexpr const char* empty_stream_message =
    "the compressed data is corrupt or truncated, or holds an empty file";

int get_filter_code(CompressionFormat format) {
  switch (format) {
    case CompressionFormat::Gzip: return ARCHIVE_FILTER_GZIP;
    case CompressionFormat::Bzip2: return ARCHIVE_FILTER_BZIP2;
    case CompressionFormat::Xz: return ARCHIVE_FILTER_XZ;
    case CompressionFormat::Zstd: return ARCHIVE_FILTER_ZSTD;
    case CompressionFormat::Archive: break;
  }
  throw Error("an archive has no compression filter");
}

std::string get_error_message(const ArchiveHandle& handle) {
  const char* message = archive_error_string(handle.get());
  return message != nullptr ? message : "unexpected end of file";
}

// libarchive does not verify gzip's CRC-32, and would return corrupt digits. zlib does.
void decompress_gzip(const std::filesystem::path& path,
                     const std::function<void(std::string_view)>& write_chunk) {
  const std::unique_ptr<gzFile_s, decltype(&gzclose)> file(gzopen(path.c_str(), "rbe"), gzclose);
  detail::check_system_call(file ? 0 : -1);
  std::vector<char> buffer(chunk_bytes);
  while (true) {
    const int byte_count = gzread(file.get(), buffer.data(), chunk_bytes);
    // A truncation is reported beside the last bytes, and the next call may clear it.
    int status = Z_OK;
    const std::string_view message = gzerror(file.get(), &status);
    require(status == Z_OK, "the compressed data is corrupt or truncated",
            message.substr(std::min(path.native().size(), message.size())));  // Without the path.
    if (byte_count == 0) break;
    write_chunk({buffer.data(), static_cast<std::size_t>(byte_count)});
  }
  require(gztell(file.get()) > 0, empty_stream_message);
}

}  // namespace

void decompress_file(const std::filesystem::path& path, CompressionFormat format,
                     const std::function<void(std::string_view)>& write_chunk) {
  if (format == CompressionFormat::Gzip) {
    decompress_gzip(path, write_chunk);
    return;
  }
  const detail::PosixFile file(path, O_RDONLY);

  // Not an ArchiveReader: that stops at a tar archive's end marker, before the stream's checksum.
  const ArchiveHandle reader(archive_read_new(), archive_free);
  const auto check_status = [&](la_ssize_t status) {
    if (status >= ARCHIVE_OK) return status;
    throw Error("the compressed data is corrupt or truncated: " + get_error_message(reader));
  };
  check_status(archive_read_support_format_raw(reader.get()));
  check_status(archive_read_support_format_empty(reader.get()));
  check_status(archive_read_append_filter(reader.get(), get_filter_code(format)));
  check_status(archive_read_open_fd(reader.get(), file.get_descriptor(), chunk_bytes));
  archive_entry* header = nullptr;
  if (check_status(archive_read_next_header(reader.get(), &header)) == ARCHIVE_EOF) {
    throw Error(empty_stream_message);
  }
  std::vector<char> buffer(chunk_bytes);
  while (const std::size_t byte_count =
             check_status(archive_read_data(reader.get(), buffer.data(), buffer.size()))) {
    write_chunk({buffer.data(), byte_count});
  }
}

void compress_file(const std::filesystem::path& input_path,
                   const std::filesystem::path& output_path, CompressionFormat format) {
  const detail::PosixFile input(input_path, O_RDONLY);
  detail::PosixFile output(output_path, O_WRONLY);
  const ArchiveHandle writer(archive_write_new(), archive_free);
  const auto check_status = [&](la_ssize_t status) {
    if (status >= ARCHIVE_OK) return;
    const int code = archive_errno(writer.get());
    throw Error(code > 0 ? std::generic_category().message(code) : get_error_message(writer));
  };
  check_status(archive_write_set_format_raw(writer.get()));
  check_status(archive_write_add_filter(writer.get(), get_filter_code(format)));
  if (format == CompressionFormat::Gzip) {  // Equal input then gives equal output.
    check_status(archive_write_set_options(writer.get(), "gzip:!timestamp"));
  }
  check_status(archive_write_set_bytes_in_last_block(writer.get(), 1));  // No padding.
  check_status(archive_write_open_fd(writer.get(), output.get_descriptor()));
  const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> header(archive_entry_new(),
                                                                             archive_entry_free);
  archive_entry_set_filetype(header.get(), AE_IFREG);
  check_status(archive_write_header(writer.get(), header.get()));

  const auto file_size = static_cast<Index>(std::filesystem::file_size(input_path));
  std::vector<std::byte> buffer;
  for (Index offset = 0; offset < file_size; offset += chunk_bytes) {
    buffer.resize(std::min(chunk_bytes, file_size - offset));
    input.read_at(offset, buffer);
    check_status(archive_write_data(writer.get(), buffer.data(), buffer.size()));
  }
  check_status(archive_write_close(writer.get()));
  output.close();
}

}  // namespace cyclic
