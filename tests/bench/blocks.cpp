// A change of block size, against ScaLAPACK's p?gemr2d and COSTA's transform.
#include "bench/support/dense.hpp"

#ifdef CYCLIC_HAVE_SCALAPACK
#include "crosscheck/scalapack.hpp"
#endif
#ifdef CYCLIC_HAVE_COSTA
#include <costa/grid2grid/transform.hpp>
#include <costa/layout.hpp>
#endif

using namespace cyclic;
using namespace cyclic::bench;

namespace {

#ifdef CYCLIC_HAVE_SCALAPACK
template <class T>
Way by_scalapack(const DistMatrix<T>& source, const Layout& layout) {
  const auto target = std::make_shared<DistMatrix<T>>(source.grid(), layout);
  const auto context = std::make_shared<crosscheck::BlacsContext>(source.grid());
  // Given any context but a single row, p?gemr2d would make one at each call.
  const auto row =
      std::make_shared<crosscheck::BlacsContext>(source.grid(), Distribution{STAR, VC});
  const crosscheck::Descriptor from = crosscheck::descriptor_of(source, context->get());
  const crosscheck::Descriptor to = crosscheck::descriptor_of(*target, context->get());
  const auto run = [&source, target, context, row, from, to] {
    const auto call = [&](auto routine) {
      const int one = 1;
      const int everyone = row->get();
      routine(&from[2], &from[3], source.local().data(), &one, &one, from.data(),
              target->local().data(), &one, &one, to.data(), &everyone);
    };
    if constexpr (std::is_same_v<T, float>) call(psgemr2d_);
    if constexpr (std::is_same_v<T, double>) call(pdgemr2d_);
    if constexpr (std::is_same_v<T, std::complex<double>>) call(pzgemr2d_);
  };
  return {"ScaLAPACK", run, [target] { return is_numbered(*target); }};
}
#endif

#ifdef CYCLIC_HAVE_COSTA
template <class T>
auto costa_layout(DistMatrix<T>& matrix) {
  const auto rows = static_cast<int>(matrix.size().rows);
  const auto cols = static_cast<int>(matrix.size().cols);
  const auto block = static_cast<int>(matrix.layout().rows().axis().block);
  const GridShape& shape = matrix.grid().shape();
  return std::make_shared<costa::grid_layout<T>>(costa::block_cyclic_layout(
      rows, cols, block, block, 1, 1, rows, cols, shape.rows(), shape.cols(), 'C', 0, 0,
      matrix.local().data(), static_cast<int>(matrix.leading_dimension()), 'C',
      matrix.grid().rank()));
}

// Its own interface, with both layouts made beforehand; its p?gemr2d makes them at each call.
template <class T>
Way by_costa(DistMatrix<T>& source, const Layout& layout) {
  const auto target = std::make_shared<DistMatrix<T>>(source.grid(), layout);
  const auto run = [from = costa_layout(source), to = costa_layout(*target),
                    comm = source.grid().comm()] { costa::transform(*from, *to, comm); };
  return {"COSTA", run, [target] { return is_numbered(*target); }};
}
#endif

template <class T>
void compare(Bench& bench, const Grid& grid, Size size, Index from, Index to,
             const std::string& note, Ways ways = Ways::OneCall) {
  DistMatrix source = numbered<T>(grid, size, blocks(from));
  DistMatrix<T> target(grid, size, blocks(to));
  std::vector<Way> peers;
#ifdef CYCLIC_HAVE_SCALAPACK
  peers.push_back(by_scalapack(source, target.layout()));
#endif
#ifdef CYCLIC_HAVE_COSTA
  // COSTA keeps a record for each block, and with millions of them takes seconds.
  if (size.rows / std::min(from, to) <= 1000) peers.push_back(by_costa(source, target.layout()));
#endif
  if (peers.empty()) return;
  hold_move(bench,
            {"redistribute", case_name<T>(grid, size, concat("blocks ", from, " to ", to)),
             (std::min(from, to) < 32 ? "small blocks" : "large blocks") + note,
             our_ways(source, target, ways), peers},
            size, 0.03);
}

void compare_on(Bench& bench, const Grid& grid, const std::string& note) {
  if (bench.quick()) {
    compare<double>(bench, grid, {1000, 1000}, 36, 128, note, Ways::All);
    return;
  }
  for (const Index n : {1000, 4000}) {
    if (n == 4000 && bench.ranks() != 2) continue;
    for (const auto& [from, to] : {std::pair{8, 32}, {36, 128}, {256, 64}}) {
      compare<double>(bench, grid, {n, n}, from, to, note, Ways::All);
    }
    compare<double>(bench, grid, {n, n}, 1, 256, note);
  }
  compare<double>(bench, grid, {1001, 999}, 3, 2, note);
  compare<float>(bench, grid, {2001, 1999}, 128, 36, note);
  compare<std::complex<double>>(bench, grid, {2001, 1999}, 128, 36, note);
}

}  // namespace

int main(int argc, char** argv) {
  Bench bench(argc, argv);
#ifndef CYCLIC_HAVE_SCALAPACK
  bench.absent("ScaLAPACK", "./lab peers installs it.");
#endif
#ifndef CYCLIC_HAVE_COSTA
  bench.absent("COSTA", "docs/reference/benchmarks.md says how to get it.");
#endif
  for (const Grid& grid : grids(bench)) compare_on(bench, grid, "");
  if (bench.ranks() == 2 && make_malloc_keep_memory()) {
    for (const Grid& grid : grids(bench)) compare_on(bench, grid, ", malloc keeps");
  }
  return bench.status();
}
