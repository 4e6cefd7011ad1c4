#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "cyclic/io/compression.hpp"

// gzip, bzip2, xz and zstd files, which hold one stream of bytes. All functions are local.
namespace cyclic {

/// Passes the expansion of the file at `path` to `write_chunk`, and verifies its checksums. Removes
/// one layer only: a `.tar.gz` expands to a tar archive.
/// @pre `format` is the file's, and is not Archive.
/// @throws Error that names the cause, but not the file, if it is corrupt or truncated.
void decompress_file(const std::filesystem::path& path, detail::CompressionFormat format,
                     const std::function<void(std::string_view)>& write_chunk);

/// Writes the file at `input_path` to `output_path` in `format`, at the default compression level.
/// @pre `format` is not Archive.
/// @throws Error that names the cause if writing fails.
void compress_file(const std::filesystem::path& input_path,
                   const std::filesystem::path& output_path, detail::CompressionFormat format);

}  // namespace cyclic
