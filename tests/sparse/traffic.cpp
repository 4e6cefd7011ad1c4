#include <set>

#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/reduce.hpp"
#include "cyclic/sparse/generators.hpp"
#include "observer/observer.hpp"
#include "support.hpp"

namespace cyclic::test {
namespace {

using enum SpmmAlgorithm;

Index my_bytes_so_far() {
  Index bytes = 0;
  for (const auto& [peer, amount] : observer::sent_so_far()) bytes += amount.bytes;
  return bytes;
}

// The bytes that all ranks send during `work`, outside the checked mode.
Index measured(const std::function<void()>& work) {
  mpi::set_checked(false);
  const Index before = my_bytes_so_far();
  work();
  const Index mine = my_bytes_so_far() - before;
  mpi::set_checked(true);
  return mpi::all_reduce(mine, std::plus{}, MPI_COMM_WORLD);
}

Index measured(SpmmOptions options, Op op, const DistSparseMatrix<double>& a,
               const SpmmLayouts& layouts) {
  const DistMatrix<double> b(a.grid(), layouts.b);
  DistMatrix<double> c(a.grid(), layouts.c);
  return measured([&] { spmm(op, 1, a, b, 1, c, options); });
}

}  // namespace

TEST_CASE("each algorithm sends exactly what is predicted, and the default the least",
          "[traffic]") {
  Random random;
  for (const Grid& grid : grids()) {
    for (const Op op : {Op::Plain, Op::Transpose}) {
      const auto a =
          sparse_case<double>(random, grid, random.size(30), all_partitions[random.below(2)])
              .spread;
      const Size size = op_layout(op, a.layout()).size();
      const Index width = random.below(9);
      const DistMatrix<double> b(grid, random.layout(grid.shape(), {size.cols, width}));
      DistMatrix<double> c(grid, random.layout(grid.shape(), {size.rows, width}));
      const Index slab = 4 + random.below(20);
      std::set<Index> all;
      for (const SpmmAlgorithm algorithm : spmm_algorithms) {
        CAPTURE(algorithm, op, slab, a.layout(), b.layout(), c.layout());
        const Index bytes = measured({algorithm, slab}, op, a, {b.layout(), c.layout()});
        CHECK(predict_spmm(op, a, b, c, {algorithm, slab}).bytes() == bytes);
        all.insert(bytes);
      }
      const SpmmTraffic chosen = predict_spmm(op, a, b, c, {Auto, slab});
      CHECK(chosen.bytes() == *all.begin());
      CHECK(spmm(op, 1, a, b, 0, c, {Auto, slab}) == chosen.algorithm);
    }
  }
}

TEST_CASE("the slab forms send what chapter 12's formulas say", "[traffic]") {
  constexpr Index m = 23;
  constexpr Index n = 17;
  constexpr Index k = 5;
  constexpr Index slab = 10;
  for (const Grid& grid : grids()) {
    const GridShape& shape = grid.shape();
    const Index p = grid.size();
    const auto a = random_matrix(grid, {m, n}, 90, 1, Partition::Tiles);
    const Layout m_cyclic(shape, {m, k}, {VR, STAR});
    const Layout n_everywhere(shape, {n, k}, {STAR, STAR});
    const auto moves = [&](Index row) { return !m_cyclic.holds(grid.rank(), {row, 0}); };
    Index moved = std::ranges::count_if(a.local().rows, moves) +
                  std::ranges::count_if(a.local().triplets(), moves, &Triplet<double>::row);
    moved = mpi::all_reduce(moved, std::plus{}, grid.comm());
    const Index slabs = 16 * moved + 24 * p * (p - 1) * ceil_div(ceil_div(m, shape.rows()), slab);
    CAPTURE(shape);

    CHECK(measured({OuterPanel, slab}, Op::Plain, a, {n_everywhere, m_cyclic}) == slabs);
    CHECK(measured({OuterPanel, slab}, Op::Transpose, a, {m_cyclic, n_everywhere}) ==
          slabs + 16 * (p - 1) * n * k);
    const Layout matching_b = matching_layouts(Op::Plain, a.layout(), k).b;
    const Layout matching_c = matching_layouts(Op::Plain, a.layout(), k).c;
    const Index inner = 8 * k * ((shape.rows() - 1) * n + (shape.cols() - 1) * m);
    CHECK(measured({InnerPanel, slab}, Op::Plain, a, {matching_b, matching_c}) == inner);
    CHECK(measured({InnerPanel, slab}, Op::Transpose, a, {matching_c, matching_b}) == inner);
  }
}

TEST_CASE("a planned stencil sends one line of the mesh each way across each cut", "[traffic]") {
  const Grid& grid = grids().back();
  constexpr Index line = 10;
  constexpr Index k = 4;
  const auto a = stencil_matrix(grid, {line, 40});
  for (const Op op : {Op::Plain, Op::Transpose}) {
    const SpmmLayouts layouts = matching_layouts(op, a.layout(), k);
    const DistMatrix<double> b(grid, layouts.b);
    DistMatrix<double> c(grid, layouts.c);
    PlannedSpmm plan(op, a, b, c);
    CHECK(measured([&] { plan.run(1, b, 0, c); }) == 8 * k * 2 * line * (grid.size() - 1));
    if (grid.size() > 1) CHECK(predict_spmm(op, a, b, c).algorithm == Planned);
  }
}

}  // namespace cyclic::test
