#pragma once

#include <memory>
#include <vector>

#include "cyclic/layout/layout.hpp"
#include "cyclic/mpi/grid.hpp"
#include "cyclic/sparse/compressed_rows.hpp"

namespace cyclic {

/// How a sparse matrix is cut up. Either way each rank holds one rectangle, its tile.
enum class Partition {
  BlockRows,  ///< `[VC,*]` in ranges of rows with about equally many nonzeros, as in PETSc.
  Tiles,      ///< `[MC,MR]` in even ranges, as in CombBLAS but on a grid of any shape.
};

/// A sparse matrix that is spread over the ranks of a grid. A rank's memory follows its nonzeros,
/// not the matrix's size. Only the constructor communicates. It never changes, so copies share
/// their entries.
template <SparseScalar T>
class DistSparseMatrix {
 public:
  /// The type of an entry.
  using Scalar = T;

  /// Assembles a matrix from every rank's `triplets`. Any rank may give any entry, in any order,
  /// and entries that share a position are summed. Move the vector in: it is freed on the way, and
  /// the peak is two to three times the caller's or its tile's triplets, whichever are more.
  ///
  /// Collective: a few small reductions, and each triplet travels at most once. A block row gets at
  /// most its share of the triplets plus those of one row. Throws Error on every rank for a bad
  /// size, an entry outside the matrix, ranks that disagree, or a lack of memory on any rank.
  DistSparseMatrix(const Grid& grid, Size size, std::vector<Triplet<T>> triplets,
                   Partition partition = Partition::BlockRows);

  /// The grid.
  [[nodiscard]] const Grid& grid() const { return grid_; }
  /// Which rank would hold each position; ask it for owners and ranges.
  [[nodiscard]] const Layout& layout() const { return layout_; }
  /// The size of the whole matrix.
  [[nodiscard]] Size size() const { return layout_.size(); }
  /// The number of stored entries on all ranks together.
  [[nodiscard]] Index nonzeros() const { return nonzeros_; }
  /// The caller's tile. Its indices are global ones.
  [[nodiscard]] const CompressedRows<T>& local() const { return *tile_; }
  /// The same, for one who may outlive the matrix.
  [[nodiscard]] std::shared_ptr<const CompressedRows<T>> shared_local() const { return tile_; }
  /// The columns in which the caller's tile has entries, rising.
  [[nodiscard]] const std::vector<Index>& local_columns() const { return columns_; }

 private:
  Grid grid_;
  Layout layout_;
  std::shared_ptr<const CompressedRows<T>> tile_;
  std::vector<Index> columns_;
  Index nonzeros_ = 0;
};

/// Sends each triplet to every rank that holds its position in `layout`, and returns those
/// that belong to the caller. Collective: one mpi::exchange() and two small reductions. Throws
/// Error on every rank for a triplet outside the matrix, ranks that disagree on `layout`, or a lack
/// of memory.
template <SparseScalar T>
std::vector<Triplet<T>> send_to_owners(std::vector<Triplet<T>> triplets, const Layout& layout,
                                       const Grid& grid);

}  // namespace cyclic
