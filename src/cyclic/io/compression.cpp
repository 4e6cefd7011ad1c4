#include "cyclic/io/compression.hpp"

#include <algorithm>
#include <array>

#include "cyclic/io/fields.hpp"
#include "cyclic/io/replace_file.hpp"
#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/comm.hpp"

namespace cyclic::detail {
namespace {

struct Signature {
  std::size_t offset;
  std::string_view bytes;
  Compression compression;
};

using namespace std::string_view_literals;
using enum CompressionFormat;
constexpr Compression zstd{Zstd, "compressed with zstd; unpack it first, with unzstd"};
constexpr Compression zip{Archive, "a compressed zip archive; unpack it first, with unzip"};
constexpr Compression tar{Archive, "a tar archive; unpack it first, with tar xf"};
constexpr auto signatures = std::to_array<Signature>({
    {0, "\x1F\x8B", {Gzip, "compressed with gzip; unpack it first, with gunzip or tar xf"}},
    {0, "BZh", {Bzip2, "compressed with bzip2; unpack it first, with bunzip2"}},
    {0, "\xFD\x37zXZ", {Xz, "compressed with xz; unpack it first, with unxz"}},
    {0, "\x28\xB5\x2F\xFD", zstd},
    {0, "\x50\x2A\x4D\x18", zstd},  // A skippable frame, with which pzstd starts.
    {0, "PK\x03\x04", zip},
    {0, "PK\x05\x06", zip},  // One with no members.
    // The null bytes tell a POSIX or a GNU header from a word in a comment.
    {257, "ustar\0"sv, tar},
    {257, "ustar  \0"sv, tar},
});

constexpr auto compressed_suffixes = std::to_array<std::string_view>(
    {".gz",   ".gzip", ".bgz", ".svgz", ".bz2", ".bzip2", ".xz",  ".zst",
     ".zstd", ".lz",   ".lz4", ".lzma", ".lzo", ".br",    ".z",   ".zip",
     ".7z",   ".rar",  ".tar", ".tgz",  ".tbz", ".tbz2",  ".txz", ".tzst"});

}  // namespace

std::string find_compressed_suffix(const std::filesystem::path& path) {
  const std::string name = to_lower_case(path.filename().string());
  for (const std::string_view suffix : compressed_suffixes) {
    if (std::string tar_suffix = ".tar" + std::string(suffix); name.ends_with(tar_suffix)) {
      return tar_suffix;
    }
    if (name.ends_with(suffix)) return std::string(suffix);
  }
  return "";
}

std::optional<Compression> find_compression(std::string_view start) {
  for (const auto& [offset, bytes, compression] : signatures) {
    if (start.substr(std::min(offset, start.size())).starts_with(bytes)) return compression;
  }
  return std::nullopt;
}

std::string find_output_suffix(const std::filesystem::path& path) {
  const std::filesystem::path target = resolve_output_path(path);
  const std::string suffix = find_compressed_suffix(path);
  return suffix.empty() ? find_compressed_suffix(target) : suffix;
}

void replace_uncompressed_file(const std::filesystem::path& path, MPI_Comm comm,
                               const std::function<void(const std::filesystem::path&)>& write) {
  replace_file(path, comm, [&](const std::filesystem::path& temporary_path) {
    mpi::fail_together(comm, [&] {
      const std::string suffix = mpi::rank(comm) == 0 ? find_output_suffix(path) : "";
      require(suffix.empty(), "the suffix ", suffix,
              " denotes a compressed file or an archive, and the library writes only uncompressed "
              "files; remove the suffix");
    });
    write(temporary_path);
  });
}

}  // namespace cyclic::detail
