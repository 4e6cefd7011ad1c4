// Our redistribution beside ScaLAPACK's pdgemr2d, between every two of six layouts on two grids.
#include "crosscheck/scalapack.hpp"
#include "cyclic/dense/redistribute.hpp"
#include "from_scratch.hpp"
#include "launch/show.hpp"
#include "launch/verdict.hpp"

namespace {

using namespace cyclic;
using namespace cyclic::crosscheck;
using Dense = DistMatrix<double>;
using Part = std::vector<double>;

Part part_of(const Dense& matrix) {
  return {matrix.local().data(), matrix.local().data() + matrix.local().size()};
}

// clang-format off: narrow, for the page
// [ours]
Part by_us(const Dense& a, const Layout& to) {
  return from_scratch::redistribute(
      part_of(a), a.layout(), to, a.grid().comm());
}
// [/ours]

// [theirs]
Part by_scalapack(const Dense& a, int a_context,
                  Dense b, int b_context,
                  int all_ranks) {
  Descriptor of_a = descriptor_of(a, a_context);
  Descriptor of_b = descriptor_of(b, b_context);
  const int m = a.size().rows;
  const int n = a.size().cols;
  const int one = 1;  // The corner is (1, 1).
  pdgemr2d_(&m, &n, a.local().data(), &one, &one,
            of_a.data(), b.local().data(), &one,
            &one, of_b.data(), &all_ranks);
  return part_of(b);
}
// [/theirs]
// clang-format on

// A distribution, with the BLACS grid on which ScaLAPACK has it.
struct Place {
  Place(const Grid& on, const Distribution& how) : grid(on), rule(how), context(on, how) {}

  Grid grid;
  Distribution rule;
  BlacsContext context;
};

}  // namespace

int main(int argc, char** argv) {
  Verdict verdict(argc, argv);
  const Grid grid;
  const int p = grid.size();
  const Grid turned(MPI_COMM_WORLD, {grid.shape().cols(), grid.shape().rows(), Order::RowMajor});
  const BlacsContext all_ranks(grid, {STAR, VC});  // On any shape but 1 x p, each call makes this.
  const Place places[] = {{grid, {MC, MR}},
                          {grid, {blocked(MC, 2), blocked(MR, 2)}},
                          {turned, {blocked(MC, 3, turned.shape().rows() - 1), MR}},
                          {grid, {aligned(VC, p - 1), STAR}},
                          {grid, {STAR, MD}},
                          {turned, {CIRC, CIRC, p / 2}}};

  for (const Size size : {Size{7, 5}, Size{1, 2}, Size{0, 4}}) {
    for (const Place& from : places) {
      Dense a(from.grid, size, from.rule);
      fill(a, [](Index row, Index col) { return 10.0 * (row + 1) + col + 1; });
      for (const Place& to : places) {
        Dense b(to.grid, size, to.rule);
        const Part theirs =
            by_scalapack(a, from.context.get(), b, to.context.get(), all_ranks.get());
        const std::string what = concat(a.layout(), " to ", b.layout());
        verdict.same(what, by_us(a, b.layout()), theirs);
        redistribute(a, b);
        verdict.same(what + ", by the library", part_of(b), theirs);
        if (size.rows == 7 && &from == &places[0] && &to == &places[1]) {
          print_locals("pdgemr2d from [MC,MR] to 2x2 blocks", b.layout(), theirs, grid.comm());
        }
      }
    }
  }
  return verdict.finish();
}
