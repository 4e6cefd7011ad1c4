#pragma once

#include <mpi.h>

#include <filesystem>
#include <functional>

namespace cyclic {

/// Checks that write_output() may write to `path`. Call it before a long computation, to fail
/// early. Collective: one small reduction and a broadcast.
/// @throws Error on every rank as require_writable() does, and for an unsupported suffix.
void require_output_path(const std::filesystem::path& path, MPI_Comm comm);

/// Writes a file that is compressed as its name says: `.gz` (or `.svgz`), `.bz2`, `.xz` or `.zst`.
///
///     write_output("C.mtx.gz", grid.comm(), [&](const auto& file) { write_market(file, c); });
///
/// Collective. For a name with none of these suffixes it only calls `write(path)`. Otherwise
/// `write` gets a temporary file beside `path`, which rank 0 compresses as a replace_file().
/// @param write Writes the uncompressed file on all ranks of `comm`, through replace_file().
/// @throws Error on every rank, naming `path`, if writing fails or the suffix is that of another
/// compression format or of an archive. An existing file is then untouched.
void write_output(const std::filesystem::path& path, MPI_Comm comm,
                  const std::function<void(const std::filesystem::path&)>& write);

}  // namespace cyclic
