// Owners, views, diagonals and queued updates, by this chapter's code and by Elemental. It also
// shows two cases in which Elemental 0.88.0 is wrong; those are not counted as comparisons.
#include <iostream>

#include "crosscheck/elemental.hpp"
#include "cyclic/dense/gather_scatter.hpp"
#include "launch/samples.hpp"
#include "launch/verdict.hpp"
#include "owner_table.hpp"

using namespace cyclic;
using crosscheck::layout_of;
using crosscheck::local_of;
using Theirs = El::ElementalMatrix<double>;

namespace {

// [owner]
// One routine for all pairs, in three steps.
int owner(const Theirs& a, int row, int col) {
  const El::Grid& grid = a.Grid();
  // A rank of a.DistComm(): for [VR,*], a VR rank.
  const int among_sharers = a.Owner(row, col);
  const int vc_rank = grid.CoordsToVC(a.ColDist(), a.RowDist(), among_sharers, a.Root());
  return grid.VCToViewing(vc_rank);
}
// [/owner]

// [apply]
void apply_updates(const std::vector<from_scratch::Update>& queue, Theirs& a) {
  for (const auto& [index, value] : queue) {
    a.QueueUpdate(index.row, index.col, value);
  }
  a.ProcessQueues();
}
// [/apply]

void compare_owners(Verdict& verdict, const Layout& layout, const Theirs& a) {
  std::vector<int> table;
  for (int col = 0; col < a.Width(); ++col) {
    for (int row = 0; row < a.Height(); ++row) table.push_back(owner(a, row, col));
  }
  verdict.same(concat("the owners of ", layout), from_scratch::owner_table(layout), table);

  const from_scratch::CyclicAxis rows{a.ColAlign(), a.ColStride()};
  for (int local = 0; local < a.LocalHeight(); ++local) {
    const int row = a.GlobalRow(local);
    verdict.same(concat("row ", row, " of ", layout),
                 std::vector{rows.to_global(a.ColRank(), local), rows.to_local(row)},
                 std::vector{row, a.LocalRow(row)});
  }
}

void compare_view_and_diagonals(Verdict& verdict, const DistMatrix<double>& ours, const Theirs& a) {
  const auto same = [&](const std::string& what, const auto& mine, const Theirs& theirs) {
    verdict.same(concat(what, " of ", ours.layout()), concat(mine.layout()),
                 concat(layout_of(theirs)));
    verdict.same(concat(what, " of ", ours.layout()), mine.local(), local_of(theirs));
  };
  const std::unique_ptr<Theirs> part(a.Construct(a.Grid(), a.Root()));
  El::LockedView(*part, a, El::IR(1, 6), El::IR(2, 5));
  same("a view", view(ours, {1, 2}, {5, 3}), *part);

  const bool square = a.Grid().Height() == a.Grid().Width();
  if (ours.layout().pair() == DistPair{MR, MC} && !square) return;  // See below.
  for (const int offset : {-2, 0, 1}) {
    const std::unique_ptr<Theirs> entries(a.ConstructDiagonal(a.Grid(), a.Root()));
    El::GetDiagonal(a, *entries, offset);
    same(concat("diagonal ", offset), diagonal(ours, offset), *entries);
  }
}

void compare_updates(Verdict& verdict, DistMatrix<double>& ours, Theirs& a) {
  if (a.Root() != 0) return;  // See show_lost_update().
  const int rank = ours.grid().rank();
  const std::vector<from_scratch::Update> queue{{{rank % 7, 4}, 100}, {{3, 1}, 1000.0 * rank}};
  from_scratch::apply_updates(queue, ours);
  apply_updates(queue, a);
  verdict.same(concat("updates to ", ours.layout()), ours.local(), local_of(a));
}

// A diagonal starts on the rank that holds its first element, so Elemental's Owner() can judge.
// On a grid that is wider than tall the faulty code reads past the end of an array.
void show_misplaced_diagonals(const GridShape& shape, const El::Grid& grid) {
  if (shape.rows() <= shape.cols() || shape.cols() == 1 || shape.order() == Order::RowMajor) return;
  int cases = 0;
  int ours_wrong = 0;
  int theirs_wrong = 0;
  for (int corner = 0; corner < shape.size(); ++corner) {
    const auto [row, col] = shape.position_of(corner);
    const Layout layout(shape, {7, 5}, {aligned(MR, col), aligned(MC, row)});
    const auto a = crosscheck::make_elemental<double>(layout, grid);
    for (int offset = -2; offset <= 2; ++offset, ++cases) {
      const int first = owner(*a, std::max(0, -offset), std::max(0, offset));
      ours_wrong += static_cast<int>(diagonal_layout(layout, offset).owner({0, 0}) != first);
      theirs_wrong +=
          static_cast<int>(first != grid.CoordsToVC(El::MD, El::STAR, a->DiagonalAlign(offset),
                                                    a->DiagonalRoot(offset)));
    }
  }
  require(ours_wrong == 0, "we misplace a diagonal of [MR,MC]");
  if (grid.Rank() != 0) return;
  std::cout << "Of " << cases << " diagonals of [MR,MC] on a " << shape << " grid, we misplace "
            << ours_wrong << " and Elemental " << theirs_wrong << ".\n";
}

// ProcessQueues() delivers to root 0, whatever the root is. That rank has no storage, so we lend it
// some; otherwise it would write through a null pointer.
void show_lost_update(const Grid& grid) {
  if (grid.size() == 1) return;
  const El::Grid el_grid = crosscheck::to_elemental(grid);
  DistMatrix<double> ours(grid, {1, 1}, {CIRC, CIRC, 1});
  const auto a = crosscheck::to_elemental(ours, el_grid);
  if (grid.rank() == 0) a->Matrix().Resize(1, 1);
  El::Zero(*a);

  const std::vector<from_scratch::Update> queue{{{0, 0}, 1}};
  from_scratch::apply_updates(queue, ours);
  apply_updates(queue, *a);
  const double our_sum = all_gather(ours)(0, 0);
  const double their_sum = a->Get(0, 0);
  require(our_sum == grid.size(), "we lose an update");
  if (grid.rank() != 0) return;
  std::cout << grid.size() << " ranks add 1 to an element of [CIRC,CIRC] with root 1. We get "
            << our_sum << " and Elemental " << their_sum << ".\n";
}

}  // namespace

int main(int argc, char** argv) {
  Verdict verdict(argc, argv);
  const El::Environment elemental;
  std::mt19937 random;

  for (const GridShape& shape : all_grid_shapes(mpi::size(MPI_COMM_WORLD))) {
    const Grid grid(MPI_COMM_WORLD, shape);
    const El::Grid el_grid = crosscheck::to_elemental(grid);
    for (int round = 0; round < 4; ++round) {
      for (const DistPair pair : all_pairs) {
        DistMatrix<double> ours(grid, {7, 5}, sample::any_alignment(pair, shape, random));
        fill(ours, sample::numbered);
        const auto a = crosscheck::make_elemental<double>(ours.layout(), el_grid);
        El::IndexDependentFill<double>(*a, sample::numbered);

        if (from_scratch::is_worked_out(pair)) {
          compare_owners(verdict, ours.layout(), *a);
        }
        compare_view_and_diagonals(verdict, ours, *a);
        compare_updates(verdict, ours, *a);
      }
    }
    show_misplaced_diagonals(shape, el_grid);
  }
  show_lost_update(Grid());
  return verdict.finish();
}
