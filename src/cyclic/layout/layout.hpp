#pragma once

#include <optional>
#include <ostream>
#include <vector>

#include "cyclic/layout/axis.hpp"

namespace cyclic {

/// The rule by which a matrix is spread out, apart from any grid or size: `{MC, MR}`,
/// `{aligned(VC, 2), STAR}`, `{blocked(MC, 64), blocked(MR, 64)}` or `{CIRC, CIRC, 3}`.
struct Distribution {
  Axis rows = MC;  ///< How row indices are dealt out.
  Axis cols = MR;  ///< How column indices are dealt out.
  int root = 0;    ///< For CIRC a VC rank, for MD a diagonal's number, and otherwise 0.

  /// The pair alone.
  [[nodiscard]] DistPair pair() const { return {rows.dist, cols.dist}; }
  /// Equal when all members are.
  bool operator==(const Distribution&) const = default;
};

/// One piece of a matrix: the rows of one part of the row axis, in the columns of one part of the
/// column axis.
struct Piece {
  int row_part = 0;  ///< A part of the row axis.
  int col_part = 0;  ///< A part of the column axis.
};

/// Where every element of a matrix lives: a distribution, a grid and a size.
///
/// A rank here is always a rank of the grid's communicator. All members are local and take at most
/// O(log p) unless they say otherwise. Those that are given a rank or an index throw Error if it is
/// out of range.
class Layout {
 public:
  /// Throws an Error that says what is allowed for a bad pair, alignment, block, range, root or
  /// size. O(1), or O(p) with ranges.
  Layout(GridShape grid, Size size, const Distribution& distribution = {});

  /// The grid.
  [[nodiscard]] const GridShape& grid() const { return grid_; }
  /// The size of the whole matrix.
  [[nodiscard]] Size size() const { return {rows_.length(), cols_.length()}; }
  /// The rule. O(p) with ranges.
  [[nodiscard]] Distribution distribution() const { return {rows_.axis(), cols_.axis(), root_}; }
  /// The pair alone.
  [[nodiscard]] DistPair pair() const { return {rows_.axis().dist, cols_.axis().dist}; }
  /// The distribution's root.
  [[nodiscard]] int root() const { return root_; }
  /// How the row indices are dealt out.
  [[nodiscard]] const DealtAxis& rows() const { return rows_; }
  /// How the column indices are dealt out.
  [[nodiscard]] const DealtAxis& cols() const { return cols_; }

  /// The piece that `rank` holds. None if it is not CIRC's root, or lies off MD's diagonal.
  [[nodiscard]] std::optional<Piece> piece_of(int rank) const;
  /// The rows that `rank` holds.
  [[nodiscard]] Holding held_rows(int rank) const;
  /// The columns that `rank` holds.
  [[nodiscard]] Holding held_cols(int rank) const;
  /// The size of `rank`'s local matrix.
  [[nodiscard]] Size local_size(int rank) const;

  /// How many ranks hold each element: c for `[MC,*]`, p for `[*,*]`, 1 for `[MC,MR]`.
  [[nodiscard]] int copy_count() const;
  /// Which copy `rank` belongs to. The ranks of one copy hold the whole matrix exactly once.
  [[nodiscard]] int copy_of(int rank) const;

  /// The rank that holds `index` in copy number `copy`.
  [[nodiscard]] int owner(GlobalIndex index, int copy = 0) const;
  /// Every rank that holds `index`, one for each copy. O(copies).
  [[nodiscard]] std::vector<int> owners(GlobalIndex index) const;
  /// Whether `rank` holds `index`.
  [[nodiscard]] bool holds(int rank, GlobalIndex index) const;
  /// Where its owners keep `index`.
  [[nodiscard]] LocalIndex to_local(GlobalIndex index) const;
  /// Which element `rank` keeps at `index`.
  [[nodiscard]] GlobalIndex to_global(int rank, LocalIndex index) const;

  /// Equal when grid, size and distribution are.
  bool operator==(const Layout&) const = default;

 private:
  [[nodiscard]] GridPosition position_of(int rank) const;
  void require_inside(GlobalIndex index) const;

  GridShape grid_;
  DealtAxis rows_;
  DealtAxis cols_;
  int root_;
};

/// Checks that a dense matrix can have `size`. A layout alone has no such limit, since a sparse
/// matrix may be 2^60 x 2^60. Local, O(1).
/// @throws Error if `size.elements()` would overflow.
void require_dense_size(Size size);

/// Prints `[MC align 1,MR]` or `[CIRC,CIRC] root 3`.
std::ostream& operator<<(std::ostream& out, const Distribution& distribution);

/// Prints `7x5 [MC,MR] on a 2x3 column-major grid`.
std::ostream& operator<<(std::ostream& out, const Layout& layout);

}  // namespace cyclic
