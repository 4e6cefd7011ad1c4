// Scatter and gather between every root and each of the 14 pairs, by this chapter's code and by
// Elemental.

#include "crosscheck/elemental.hpp"
#include "cyclic/dense/gather_scatter.hpp"
#include "from_scratch.hpp"
#include "launch/samples.hpp"
#include "launch/verdict.hpp"

using namespace cyclic;
using OnOneRank = El::DistMatrix<double, El::CIRC, El::CIRC>;

namespace {

// [scatter]
// Elemental's root is a VC rank.
void scatter(const El::Matrix<double>& whole, El::ElementalMatrix<double>& a, int vc_root) {
  OnOneRank on_root(a.Grid(), vc_root);
  if (a.Grid().VCRank() == vc_root) {
    El::CopyFromRoot(whole, on_root);
  } else {
    El::CopyFromNonRoot(on_root);  // Learns the size.
  }
  a = on_root;
}
// [/scatter]

// [gather]
El::Matrix<double> gather(const El::ElementalMatrix<double>& a, int vc_root) {
  OnOneRank on_root(a.Grid());
  on_root.SetRoot(vc_root);  // Pins it.
  on_root = a;
  return on_root.Matrix();  // 0x0 on the other ranks.
}
// [/gather]

Matrix<double> to_eigen(const El::Matrix<double>& matrix) {
  return LocalMatrix<const double>(matrix.LockedBuffer(), matrix.Height(), matrix.Width(),
                                   Eigen::OuterStride<>(matrix.LDim()));
}

void compare(Verdict& verdict, const Layout& layout, int root, const Grid& grid,
             const El::Grid& el_grid) {
  const std::string what = concat(layout, ", root ", root);
  const int vc_root = grid.shape().vc_rank(grid.shape().position_of(root));
  El::Matrix<double> whole;
  if (grid.rank() == root) whole.Resize(layout.size().rows, layout.size().cols);
  El::IndexDependentFill<double>(whole, sample::numbered);

  DistMatrix<double> ours(grid, layout);
  const auto theirs = crosscheck::make_elemental<double>(layout, el_grid);
  from_scratch::scatter(grid, layout, {whole.LockedBuffer(), whole.LDim()},
                        {ours.local().data(), ours.leading_dimension()}, root);
  if (layout.pair().rows != CIRC && layout.distribution().root != 0) {
    // Elemental cannot scatter to any diagonal but the first; chapter 8 shows what it does.
    El::IndexDependentFill<double>(*theirs, sample::numbered);
  } else {
    scatter(whole, *theirs, vc_root);
    verdict.same("scatter to " + what, ours.local(), crosscheck::local_of(*theirs));
    verdict.same("the library's scatter to " + what,
                 cyclic::scatter(to_eigen(whole), grid, layout.distribution(), root).local(),
                 crosscheck::local_of(*theirs));
  }

  Matrix<double> back = Matrix<double>::Zero(whole.Height(), whole.Width());
  from_scratch::gather(grid, layout, {ours.local().data(), ours.leading_dimension()},
                       {back.data(), back.rows()}, root);
  const Matrix<double> their_back = to_eigen(gather(*theirs, vc_root));
  verdict.same("gather from " + what, back, their_back);
  verdict.same("the library's gather from " + what, cyclic::gather(ours, root), their_back);
}

}  // namespace

int main(int argc, char** argv) {
  Verdict verdict(argc, argv);
  const El::Environment elemental;
  std::mt19937 random;

  for (const GridShape& shape : all_grid_shapes(mpi::size(MPI_COMM_WORLD))) {
    const Grid grid(MPI_COMM_WORLD, shape);
    const El::Grid el_grid = crosscheck::to_elemental(grid);
    for (const DistPair pair : all_pairs) {
      for (int root = 0; root < shape.size(); ++root) {
        for (const Size size : {Size{7, 5}, Size{1, 2}}) {
          const Layout layout(shape, size, sample::any_alignment(pair, shape, random));
          compare(verdict, layout, root, grid, el_grid);
        }
      }
    }
  }
  return verdict.finish();
}
