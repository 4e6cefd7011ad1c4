#include "course/matrix_archive/compressed_output.hpp"

#include <format>
#include <map>
#include <optional>

#include "course/matrix_archive/stream_compression.hpp"
#include "cyclic/io/posix_file.hpp"
#include "cyclic/io/replace_file.hpp"
#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/comm.hpp"

namespace cyclic {
namespace {

namespace fs = std::filesystem;
using detail::CompressionFormat;

// The format that `path` asks for, or none for a plain file. Collective.
std::optional<CompressionFormat> choose_format(const fs::path& path, MPI_Comm comm) {
  using enum CompressionFormat;
  const std::map<std::string, CompressionFormat> formats{
      {".gz", Gzip}, {".svgz", Gzip}, {".bz2", Bzip2}, {".xz", Xz}, {".zst", Zstd}};
  std::string suffix;
  mpi::fail_together(comm, [&] {
    if (mpi::rank(comm) != 0) return;
    suffix = detail::find_output_suffix(path);
    if (suffix.empty() || formats.contains(suffix)) return;
    throw detail::WriteError(path,
                             std::format("the suffix {} is not supported for output; use .gz, "
                                         ".bz2, .xz or .zst, or none of them for a plain file",
                                         suffix));
  });
  suffix = mpi::broadcast_text(suffix, 0, comm);
  return suffix.empty() ? std::nullopt : std::optional(formats.at(suffix));
}

}  // namespace

void require_output_path(const fs::path& path, MPI_Comm comm) { choose_format(path, comm); }

void write_output(const fs::path& path, MPI_Comm comm,
                  const std::function<void(const fs::path&)>& write) {
  const std::optional<CompressionFormat> format = choose_format(path, comm);
  if (!format) {
    write(path);
    return;
  }
  const bool is_root = mpi::rank(comm) == 0;
  replace_file(path, comm, [&](const fs::path& compressed_path) {
    // All ranks write to it, so it cannot be in a node's own temporary directory.
    std::optional<detail::TemporaryFile> plain_file;
    mpi::fail_together(comm, [&] {
      if (is_root) plain_file.emplace(compressed_path.parent_path());
    });
    write(mpi::broadcast_text(is_root ? plain_file->get_path().string() : "", 0, comm));
    if (is_root) compress_file(plain_file->get_path(), compressed_path, *format);
  });
}

}  // namespace cyclic
