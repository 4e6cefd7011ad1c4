// All 196 redistributions on every grid, with random alignments and roots, by this chapter's code,
// by the library and by Elemental.

#include <iostream>

#include "crosscheck/elemental.hpp"
#include "cyclic/dense/gather_scatter.hpp"
#include "from_scratch.hpp"
#include "launch/samples.hpp"
#include "launch/verdict.hpp"

using namespace cyclic;

namespace {

// [redistribute]
auto redistribute(const El::ElementalMatrix<double>& a, const Layout& to) {
  // An El::DistMatrix<double, U, V> whose alignments and root are
  // pinned. Left free, they would be chosen to suit `a`.
  auto b = crosscheck::make_elemental<double>(to, a.Grid());
  *b = a;  // The two types select the route.
  return b;
}
// [/redistribute]

void compare(Verdict& verdict, const Layout& from, const Layout& to, const Grid& grid,
             const El::Grid& el_grid) {
  const auto a = crosscheck::make_elemental<double>(from, el_grid);
  El::IndexDependentFill<double>(*a, sample::numbered);
  const auto theirs = redistribute(*a, to);

  DistMatrix<double> ours(grid, from);
  fill(ours, sample::numbered);
  if (from.pair().rows == CIRC && to.pair().rows != CIRC && to.distribution().root != 0) {
    return;  // See show_lost_scatter().
  }
  const std::string what = concat(from, " to ", to.distribution());
  verdict.same(what, from_scratch::redistribute(sample::flat(ours.local()), from, to, grid.comm()),
               sample::flat(crosscheck::local_of(*theirs)));
  verdict.same(what + " in the library", cyclic::redistribute(ours, to.distribution()).local(),
               crosscheck::local_of(*theirs));
}

// From [CIRC,CIRC] to any diagonal but the first, Elemental 0.88.0 delivers zeros. The matrix that
// went in decides who is right. This is not counted as a comparison.
void show_lost_scatter(const Grid& grid) {
  if (grid.shape().diagonal_count() == 1) return;
  const El::Grid el_grid = crosscheck::to_elemental(grid);
  const Eigen::Vector3d whole(1, 2, 3);
  const auto a = scatter(whole, grid, {CIRC, CIRC});
  const auto ours = cyclic::redistribute(a, {MD, STAR, 1});
  const auto theirs = redistribute(*crosscheck::to_elemental(a, el_grid), ours.layout());

  const Matrix<double> our_whole = all_gather(ours);
  const Matrix<double> their_whole = all_gather(crosscheck::view_of(*theirs, grid));
  require(our_whole == whole, "we lose a matrix on its way to a diagonal");
  if (grid.rank() != 0) return;
  std::cout << whole.transpose() << " from [CIRC,CIRC] to " << ours.layout().distribution()
            << ": we get " << our_whole.transpose() << " and Elemental " << their_whole.transpose()
            << ".\n";
}

}  // namespace

int main(int argc, char** argv) {
  Verdict verdict(argc, argv);
  const El::Environment elemental;
  std::mt19937 random;

  for (const GridShape& shape : all_grid_shapes(mpi::size(MPI_COMM_WORLD))) {
    const Grid grid(MPI_COMM_WORLD, shape);
    const El::Grid el_grid = crosscheck::to_elemental(grid);
    // Elemental has other routes for wide matrices than for tall ones, and for vectors.
    for (const Size size : {Size{9, 7}, Size{7, 13}, Size{8, 1}, Size{1, 8}, Size{0, 4}}) {
      for (const DistPair from : all_pairs) {
        for (const DistPair to : all_pairs) {
          const Layout source(shape, size, sample::any_alignment(from, shape, random));
          const Layout target(shape, size, sample::any_alignment(to, shape, random));
          compare(verdict, source, target, grid, el_grid);
        }
      }
    }
  }
  show_lost_scatter(Grid());
  return verdict.finish();
}
