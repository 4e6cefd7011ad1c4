#pragma once

#include <concepts>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cyclic/dense/redistribute.hpp"
#include "cyclic/dense/view.hpp"
#include "cyclic/io/market_header.hpp"
#include "cyclic/io/scalars.hpp"
#include "cyclic/sparse/dist_sparse_matrix.hpp"

// Matrix Market files; docs/reference/files.md has the format and its limits. Every function here
// is collective, and every rank must see the file under the same path. For a bad file every rank
// throws the same Error, which reads `file:line: cause`.
namespace cyclic {

/// A file to read, and the name that messages use for it. Any path converts to one.
struct NamedPath {
  /// A file that is called by its path.
  template <std::convertible_to<std::filesystem::path> Path>
  NamedPath(Path file_path) : path(std::move(file_path)), name(path.string()) {}

  /// A file that stands for another, such as the temporary expansion of a compressed one.
  NamedPath(std::filesystem::path file_path, std::string display_name)
      : path(std::move(file_path)), name(std::move(display_name)) {}

  std::filesystem::path path;  ///< What the caller opens. Ranks may have copies at different paths.
  std::string name;            ///< The same on every rank.
};

/// The header alone, to learn the size and whether the values are complex. Collective: every rank
/// reads the first lines, and two small reductions check that all found the same.
MarketHeader read_market_header(const NamedPath& file, const Grid& grid);

/// A file's entries before they have gone to their owners.
template <class T>
struct MarketEntries {
  MarketHeader header;               ///< The same on every rank.
  std::vector<Triplet<T>> triplets;  ///< Those in the caller's part, and their mirror images.
};

/// Each rank parses an equal part of the file's bytes. Collective: the header, one small
/// scan and two reductions; no entry travels. Also throws Error for a complex file and a real
/// `T`.
template <MarketScalar T>
MarketEntries<T> read_entries(const NamedPath& file, const Grid& grid);

/// The entries as a sparse matrix, with repeats summed. It stores the zeros that a coordinate file
/// lists, but not those of an array. Collective: one assembly of a DistSparseMatrix.
template <SparseScalar T>
DistSparseMatrix<T> assemble(MarketEntries<T> entries, const Grid& grid, Partition partition);

/// The file, in either format, as a sparse matrix. Collective: read_entries(), then assemble().
template <SparseScalar T>
DistSparseMatrix<T> read_sparse(const NamedPath& file, const Grid& grid,
                                Partition partition = Partition::BlockRows) {
  return assemble(read_entries<T>(file, grid), grid, partition);
}

/// The file, in either format, as a dense matrix. Collective: read_entries(), then each entry
/// travels once to each of its owners. Also throws Error if the distribution does not suit the
/// matrix, or require_room() finds no room for it.
template <MarketScalar T>
DistMatrix<T> read_dense(const NamedPath& file, const Grid& grid,
                         const Distribution& distribution = {});

/// The last two words of the banner of a file to be written.
struct MarketStyle {
  /// By default that of the scalar type. Integer needs whole values, and Pattern drops the values.
  std::optional<MarketHeader::Field> field;
  /// Unless General, only the lower triangle is written, and the matrix must have this symmetry.
  MarketHeader::Symmetry symmetry = MarketHeader::Symmetry::General;
};

/// Writes a coordinate file, with the fewest digits that read back exactly.
///
/// Collective: each rank formats its own entries twice, to find their offset in the file and to
/// write them, through 1 MiB of scratch memory. Throws Error on every rank, and leaves an existing
/// file untouched, if writing fails, `style` does not suit the matrix, or `path` has the suffix of
/// a compressed file; see replace_file().
template <SparseScalar T>
void write_market(const std::filesystem::path& path, const DistSparseMatrix<T>& matrix,
                  const MarketStyle& style = {});

namespace detail {
template <MarketScalar T>
void write_array(const std::filesystem::path& path, const Placement& matrix, RawSource local,
                 const MarketStyle& style);
}  // namespace detail

/// Writes a matrix or any view as an array file, which is the same for every layout, storage order
/// and number of ranks. Collective: the matrix is redistributed a panel at a time, so scratch
/// memory is bounded. Throws as above.
template <Distributed A>
  requires MarketScalar<ScalarOf<A>>
void write_market(const std::filesystem::path& path, const A& matrix,
                  const MarketStyle& style = {}) {
  detail::write_array<ScalarOf<A>>(path, matrix, raw_source(matrix), style);
}

}  // namespace cyclic
