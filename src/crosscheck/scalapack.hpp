#pragma once

// Our matrices as ScaLAPACK's, and the reverse. Both keep a rank's part column-major, so a
// conversion only translates the description and never copies an element.
#include <array>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "crosscheck/scalapack_routines.hpp"
#include "cyclic/dense/view.hpp"
#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/comm.hpp"

namespace cyclic::crosscheck {

/// ScaLAPACK's description of a dense matrix: the type (1), the BLACS context, the rows and
/// columns, the two block sizes, the two alignments, and the caller's leading dimension.
using Descriptor = std::array<int, 9>;

namespace detail {

inline constexpr int dense_descriptor = 1;
inline constexpr int outside_context = -1;

inline int scalapack_int(Index value, const char* what) {
  require(value <= std::numeric_limits<int>::max(), what, " is ", value,
          ", which does not fit ScaLAPACK's 32-bit integers");
  return static_cast<int>(value);
}

inline void require_one_copy(const Layout& layout) {
  require(layout.copy_count() == 1, "ScaLAPACK keeps each element once, but ", layout.pair(),
          " on a ", layout.grid(), " grid keeps ", layout.copy_count(), " copies");
}

// Throws unless `context` has a row and a column for each part of the layout's two axes, and has
// the caller at the piece that it holds.
inline void require_context_fits(int context, const Layout& layout, int rank) {
  require_one_copy(layout);
  int rows = 0;
  int cols = 0;
  GridPosition place;
  Cblacs_gridinfo(context, &rows, &cols, &place.row, &place.col);
  const std::optional<Piece> piece = layout.piece_of(rank);
  const bool fits = piece ? rows == layout.rows().parts() && cols == layout.cols().parts() &&
                                place == GridPosition{piece->row_part, piece->col_part}
                          : place.row < 0;
  require(fits, "the BLACS context does not suit ", layout, ": it has rank ", rank,
          place.row < 0 ? " nowhere" : concat(" at ", place, " of ", rows, 'x', cols));
}

}  // namespace detail

/// Owns a BLACS context, which is ScaLAPACK's grid. It can be moved, not copied, and may outlive
/// `MPI_Finalize`. It neither starts nor ends MPI. Let it die on every rank.
///
/// ScaLAPACK knows only `[MC,MR]`, and gets the other pairs from other grids: `[VC,*]` is `[MC,MR]`
/// on p x 1 processes, and `[CIRC,CIRC]` on a single one.
class BlacsContext {
 public:
  /// The context for matrices with the pair and root of `distribution`. Collective; BLACS makes
  /// several communicators, so keep it. Throws Error on every rank if the pair keeps several copies
  /// of an element, the root is bad, or the ranks disagree.
  explicit BlacsContext(const Grid& grid, const Distribution& distribution = {})
      : context_(make(grid, distribution.pair(), distribution.root)),
        cleanup_([context = context_] {
          if (context == detail::outside_context) return;
          Cblacs_freebuff(context, /*wait=*/1);  // BLACS leaves its last sends pending.
          Cblacs_gridexit(context);
        }) {}

  /// The context, to pass to ScaLAPACK; -1 on a rank that CIRC or MD leaves out. It stays owned.
  [[nodiscard]] int get() const { return context_; }

 private:
  static int make(const Grid& grid, DistPair pair, int root) {
    mpi::require_running();  // Or BLACS would start MPI itself.
    mpi::require_same(concat("a BLACS context for ", pair, " root ", root), grid.private_comm());
    const Layout layout(grid.shape(), {}, {pair.rows, pair.cols, root});
    detail::require_one_copy(layout);

    const int rows = layout.rows().parts();
    const int cols = layout.cols().parts();
    std::vector<int> ranks(rows * cols);
    for (int rank = 0; rank < grid.size(); ++rank) {
      const std::optional<Piece> piece = layout.piece_of(rank);
      if (piece) ranks[piece->row_part + piece->col_part * rows] = rank;
    }
    const int handle = Csys2blacs_handle(grid.comm());
    int context = handle;
    Cblacs_gridmap(&context, ranks.data(), rows, rows, cols);
    Cfree_blacs_system_handle(handle);
    return context;
  }

  int context_;
  mpi::Cleanup cleanup_;
};

/// The descriptor with which ScaLAPACK works in place on `matrix.local().data()`. `context` is a
/// BlacsContext's or the caller's own.
///
/// Collective: one small reduction. Throws Error on every rank unless both axes are element-cyclic
/// or in whole blocks, the context suits the layout, and all sizes and local offsets fit an `int`.
template <Distributed A>
Descriptor descriptor_of(const A& matrix, int context) {
  using detail::scalapack_int;
  Descriptor descriptor{};
  mpi::fail_together(matrix.grid().private_comm(), [&] {
    const auto [rows, cols, root] = matrix.layout().distribution();
    require(!rows.contiguous && !cols.contiguous, "ScaLAPACK has no ranges: redistribute ",
            matrix.layout(), " to blocks");
    require(rows.cut == 0 && cols.cut == 0, "a descriptor cannot start within a block, as ",
            matrix.layout(), " does: describe the whole matrix, and give ScaLAPACK the corner");
    detail::require_context_fits(context, matrix.layout(), matrix.grid().rank());
    descriptor = {detail::dense_descriptor,
                  context,
                  scalapack_int(matrix.size().rows, "the height"),
                  scalapack_int(matrix.size().cols, "the width"),
                  scalapack_int(rows.block, "the row block"),
                  scalapack_int(cols.block, "the column block"),
                  rows.align,
                  cols.align,
                  scalapack_int(matrix.leading_dimension(), "the leading dimension")};
    scalapack_int(matrix.leading_dimension() * matrix.local_size().cols, "a rank's storage");
  });
  return descriptor;
}

/// ScaLAPACK's matrix in `data`, as a view on `grid`. `distribution` gives the pair and root that
/// the descriptor's context stands for, as it does to BlacsContext. A rank outside the context
/// needs no data, but must give the same sizes, blocks and alignments as the others.
///
/// Collective: two small reductions. Throws Error on every rank if the descriptor is not a valid
/// dense one, its context does not suit the grid, or the ranks disagree.
template <class T>
DistView<T> view_of_scalapack(T* data, const Descriptor& descriptor, const Grid& grid,
                              const Distribution& distribution = {}) {
  std::optional<DistView<T>> result;
  mpi::fail_together(grid.private_comm(), [&] {
    const auto [type, context, rows, cols, row_block, col_block, row_align, col_align,
                leading_dimension] = descriptor;
    require(type == detail::dense_descriptor, "a dense matrix's descriptor has type 1, not ", type);
    const Layout layout(grid.shape(), {rows, cols},
                        {blocked(distribution.rows.dist, row_block, row_align),
                         blocked(distribution.cols.dist, col_block, col_align), distribution.root});
    detail::require_context_fits(context, layout, grid.rank());
    result.emplace(grid, layout, data, leading_dimension);
  });
  mpi::require_same(concat(result->layout()), grid.private_comm());
  return *std::move(result);
}

}  // namespace cyclic::crosscheck
