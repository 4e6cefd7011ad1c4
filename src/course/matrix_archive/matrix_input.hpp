#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>

#include "cyclic/io/matrix_market.hpp"
#include "cyclic/io/posix_file.hpp"

namespace cyclic {

/// The most that a compressed file may expand to: the greater of the two bounds.
struct ExpansionLimit {
  std::uint64_t byte_count = std::uint64_t{1} << 30;  ///< Allowed for a file of any size.
  std::uint64_t ratio = 256;                          ///< A multiple of the file's size.
};

/// A Matrix Market file as a user gives it: plain, compressed with gzip, bzip2, xz or zstd, or in a
/// tar or zip archive. The format is detected from the content.
///
///     const MatrixInput input("bcsstk13.tar.gz", grid);
///     const auto a = read_sparse<double>(input.get_file(), grid);
///
/// Ranks cannot seek in compressed data, so one rank on each node expands it into `$TMPDIR`. That
/// file is unlinked while still empty, so its space is freed with this object, or however the
/// process ends.
class MatrixInput {
 public:
  /// Collective: for a plain file two small reductions, and otherwise also a communicator split and
  /// a serial expansion.
  /// @throws Error on every rank, naming `path`, if the file is unreadable, corrupt or truncated,
  /// exceeds `limit`, or is an archive in which extract_matrix_member() finds no single matrix.
  MatrixInput(const std::filesystem::path& path, const Grid& grid, ExpansionLimit limit = {});

  /// The plain file, valid as long as this object. Its name is `path`, or `path(member)`. Local.
  [[nodiscard]] const NamedPath& get_file() const { return file_; }

 private:
  void open_temporary_files(MPI_Comm node_comm, const Grid& grid);
  int expand_layers(ExpansionLimit limit);

  NamedPath file_;
  // Each layer, such as the gzip and then the tar of a .tar.gz, expands from one into the other.
  std::array<std::optional<detail::PosixFile>, 2> temporary_files_;
};

}  // namespace cyclic
