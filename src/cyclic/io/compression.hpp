#pragma once

#include <mpi.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

// Recognizes compressed files and archives. The library neither expands nor writes them, but must
// not mistake one for plain data.
namespace cyclic::detail {

// Archive is tar or zip.
enum class CompressionFormat { Gzip, Bzip2, Xz, Zstd, Archive };

struct Compression {
  CompressionFormat format;
  std::string_view description;  // As in "compressed with xz; unpack it first, with unxz".
};

// The compression of a file whose read_start() is `start`, if it has one. Local.
std::optional<Compression> find_compression(std::string_view start);

// The suffix of `path` in lower case, such as ".gz" or ".tar.gz", if it denotes a compressed file
// or an archive, and otherwise "". Local.
std::string find_compressed_suffix(const std::filesystem::path& path);

// The find_compressed_suffix() of `path`, or else of the file to which it is a symbolic link.
// Local. Throws as require_writable() does.
std::string find_output_suffix(const std::filesystem::path& path);

// replace_file() for a `write` that does not compress. Collective. Also throws Error on every rank
// if `path` has a find_output_suffix().
void replace_uncompressed_file(const std::filesystem::path& path, MPI_Comm comm,
                               const std::function<void(const std::filesystem::path&)>& write);

}  // namespace cyclic::detail
