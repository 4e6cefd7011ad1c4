#pragma once

#include <functional>
#include <span>
#include <vector>

#include "cyclic/sparse/dist_sparse_matrix.hpp"

namespace cyclic::detail {

// What one tile has of a slab, for one rank. Its row numbers, less `offset`, are that rank's local
// rows of the dense matrix. It may have rows outside the slab too.
template <class T>
struct Piece {
  const CompressedRows<T>* entries;
  Index offset;
};

// What a rank announces to each other rank in a round.
struct ParcelHeader {
  Index row_count = 0;
  Index nonzero_count = 0;
  Fingerprint signature = 0;
};

// Is given the pieces for the local rows from `first` up to `end`.
template <class T>
using UseSlab = std::function<void(Index first, Index end, std::span<const Piece<T>> pieces)>;

// Takes the rows of `a`, a slab at a time, to the ranks that hold them in `dense`, which gives each
// row to one rank. Unlike SlabView::deliver() it sorts nothing: a row travels compressed, as it is
// stored, and pieces are never merged, since a product can take them one after another.
//
// Collective. In each round every tile sends its own next slab, so that none has to wait its turn:
// an all-to-all of ParcelHeaders, and four messages for each piece that travels.
template <SparseScalar T>
void deliver_rows(const DistSparseMatrix<T>& a, const Layout& dense, Index slab,
                  const UseSlab<T>& use);

// The most rows that a tile spans.
Index tallest_tile(const Layout& tiles);

}  // namespace cyclic::detail
