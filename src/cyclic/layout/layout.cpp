#include "cyclic/layout/layout.hpp"

#include <limits>

#include "cyclic/layout/error.hpp"

namespace cyclic {
namespace {

bool uses(DistPair pair, Dist dist) { return pair.rows == dist || pair.cols == dist; }

// Copies lie along whatever direction of the grid the pair leaves unused, and are numbered as the
// parts of the Dist that is returned. STAR has one part, so it stands for "no further copy".
Dist direction_of_copies(DistPair pair) {
  if (pair == DistPair{STAR, STAR}) return VC;
  if (uses(pair, MC) && uses(pair, STAR)) return MR;
  if (uses(pair, MR) && uses(pair, STAR)) return MC;
  return STAR;
}

// [locate]
// Fixes as much of `position` as `part` of `dist` determines: its row, its column or both.
void locate(GridPosition& position, Dist dist, int part, int root, const GridShape& grid) {
  switch (dist) {
    case MC: position.row = part; break;
    case MR: position.col = part; break;
    case VC: position = grid.position_of_vc(part); break;
    case VR: position = grid.position_of_vr(part); break;
    case MD: position = grid.position_of_md(root, part); break;
    case CIRC: position = grid.position_of_vc(root); break;
    case STAR: break;
  }
}
// [/locate]

void require_valid_root(DistPair pair, int root, const GridShape& grid) {
  const int roots = root_count(pair, grid);
  const char* meaning = "only CIRC and MD have a choice of root";
  if (uses(pair, CIRC)) meaning = "CIRC's root is a VC rank";
  if (uses(pair, MD)) meaning = "MD's root is the number of a diagonal";
  require(0 <= root && root < roots, "root ", root, " is out of range: on this grid ", pair,
          " allows 0 to ", roots - 1, " (", meaning, ')');
}

}  // namespace

Layout::Layout(GridShape grid, Size size, const Distribution& distribution)
    : grid_(grid),
      rows_(distribution.rows, size.rows, grid, "row"),
      cols_(distribution.cols, size.cols, grid, "column"),
      root_(distribution.root) {
  require_valid(pair());
  require_valid_root(pair(), root_, grid);
}

// [piece-of]
std::optional<Piece> Layout::piece_of(int rank) const {
  const GridPosition position = position_of(rank);
  if (uses(pair(), CIRC) && grid_.vc_rank(position) != root_) return std::nullopt;
  if (uses(pair(), MD) && grid_.diagonal_of(position) != root_) return std::nullopt;
  return Piece{part_at(pair().rows, grid_, position), part_at(pair().cols, grid_, position)};
}
// [/piece-of]

Holding Layout::held_rows(int rank) const {
  const std::optional<Piece> piece = piece_of(rank);
  return piece ? rows_.holding(piece->row_part) : Holding{};
}

Holding Layout::held_cols(int rank) const {
  const std::optional<Piece> piece = piece_of(rank);
  return piece ? cols_.holding(piece->col_part) : Holding{};
}

Size Layout::local_size(int rank) const {
  const std::optional<Piece> piece = piece_of(rank);
  if (!piece) return {};
  return {rows_.holding(piece->row_part).size(), cols_.holding(piece->col_part).size()};
}

int Layout::copy_count() const { return part_count(direction_of_copies(pair()), grid_); }

int Layout::copy_of(int rank) const {
  return part_at(direction_of_copies(pair()), grid_, position_of(rank));
}

// [owner]
int Layout::owner(GlobalIndex index, int copy) const {
  require_inside(index);
  require(0 <= copy && copy < copy_count(), pair(), " has no copy ", copy, " on this grid");
  GridPosition position;
  locate(position, pair().rows, rows_.part_of(index.row), root_, grid_);
  locate(position, pair().cols, cols_.part_of(index.col), root_, grid_);
  locate(position, direction_of_copies(pair()), copy, root_, grid_);
  return grid_.rank_at(position);
}
// [/owner]

std::vector<int> Layout::owners(GlobalIndex index) const {
  std::vector<int> ranks(copy_count());
  for (int copy = 0; copy < copy_count(); ++copy) ranks[copy] = owner(index, copy);
  return ranks;
}

bool Layout::holds(int rank, GlobalIndex index) const {
  return owner(index, copy_of(rank)) == rank;
}

LocalIndex Layout::to_local(GlobalIndex index) const {
  require_inside(index);
  return {rows_.holding(rows_.part_of(index.row)).count_below(index.row),
          cols_.holding(cols_.part_of(index.col)).count_below(index.col)};
}

GlobalIndex Layout::to_global(int rank, LocalIndex index) const {
  const Size local = local_size(rank);
  require(0 <= index.row && index.row < local.rows && 0 <= index.col && index.col < local.cols,
          "local index ", index, " is outside the ", local, " part of rank ", rank);
  return {held_rows(rank).to_global(index.row), held_cols(rank).to_global(index.col)};
}

GridPosition Layout::position_of(int rank) const {
  require(0 <= rank && rank < grid_.size(), "a ", grid_, " grid has no rank ", rank);
  return grid_.position_of(rank);
}

void Layout::require_inside(GlobalIndex index) const {
  require(0 <= index.row && index.row < size().rows && 0 <= index.col && index.col < size().cols,
          "element ", index, " is outside the ", size(), " matrix");
}

void require_dense_size(Size size) {
  require(size.cols == 0 || size.rows <= std::numeric_limits<Index>::max() / size.cols, "a dense ",
          size, " matrix has more elements than 64 bits can count");
}

std::ostream& operator<<(std::ostream& out, const Distribution& distribution) {
  out << '[' << distribution.rows << ',' << distribution.cols << ']';
  if (distribution.root != 0) out << " root " << distribution.root;
  return out;
}

std::ostream& operator<<(std::ostream& out, const Layout& layout) {
  return out << layout.size() << ' ' << layout.distribution() << " on a " << layout.grid()
             << " grid";
}

}  // namespace cyclic
