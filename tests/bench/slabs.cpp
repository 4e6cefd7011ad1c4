// The slab forms of C = op(A) B for a sparse A in tiles, against CombBLAS. Without it, or if the
// number of ranks is not a square, against Eigen on one core.
#include "bench/support/sparse.hpp"

#ifdef CYCLIC_HAVE_COMBBLAS
#include "bench/support/combblas_product.hpp"
#endif

using namespace cyclic;
using namespace cyclic::bench;

namespace {

template <class T>
std::vector<Way> our_ways(Op op, const DistSparseMatrix<T>& a, const KnownProduct<T>& known,
                          Index width) {
  const SpmmLayouts ranges = matching_layouts(op, a.layout(), width);
  const SpmmLayouts dealt = dealt_out(ranges);
  const Layout everywhere(a.grid().shape(), ranges.c.size(), {STAR, STAR});
  std::vector<Way> ways;
  for (const SpmmAlgorithm form : {SpmmAlgorithm::OuterPanel, SpmmAlgorithm::InnerPanel}) {
    const std::string name = concat(form, op == Op::Plain ? "" : " transposed");
    const auto add = [&](const char* operands, const SpmmLayouts& layouts, Storage storage) {
      ways.push_back(our_way(concat(name, ", ", operands), op, a, known, layouts, storage, form));
    };
    add("own layouts",
        working_layouts(form, op, a.layout(), dealt.b, op == Op::Plain ? dealt.c : everywhere),
        Storage::ByRows);
    if (a.grid().size() > 1) add("ranges", ranges, Storage::ByRows);
    if (width == 32) add("[VC,*]", dealt, Storage::ByColumns);
  }
  ways.push_back(our_way(op == Op::Plain ? "plan" : "plan transposed", op, a, known, ranges,
                         Storage::ByRows, std::nullopt));
  return ways;
}

template <int... Widths, class T>
void compare(Bench& bench, const SparseCase<T>& matrix) {
  const DistSparseMatrix<T>& a = matrix.a;
  for (const Op op : {Op::Plain, Op::Transpose}) {
    const KnownProduct<T> known(op, a);
    const auto hold = [&](Index width, const Way& theirs) {
      bench.hold({"slab spmm",
                  concat(matrix.name, ", k = ", width),
                  matrix.kind,
                  our_ways(op, a, known, width),
                  {theirs}},
                 0.05);
    };
#ifdef CYCLIC_HAVE_COMBBLAS
    if (a.grid().shape().rows() == a.grid().shape().cols()) {
      CombblasProduct<T> combblas(op, a, known);
      (hold(Widths, combblas.template fastest<Widths>()), ...);
      continue;
    }
#endif
    (hold(Widths, serial_eigen(op, a, known, Widths)), ...);
  }
}

}  // namespace

int main(int argc, char** argv) {
  Bench bench(argc, argv);
  make_malloc_keep_memory();  // CombBLAS takes four buffers at each call.
#ifndef CYCLIC_HAVE_COMBBLAS
  bench.absent("CombBLAS", "Serial Eigen stands in; Debian's toolchain has it.");
#endif
  const Grid grid(MPI_COMM_WORLD);
  const auto one_width = [&](const auto& matrix) { compare<32>(bench, matrix); };
  constexpr Partition tiles = Partition::Tiles;
  if (bench.quick() || grid.shape().rows() != grid.shape().cols()) {
    for_generated<double>(grid, bench.quick() ? 12 : 15, tiles, one_width);
    return bench.status();
  }
  for_generated<double>(grid, 15, tiles,
                        [&](const auto& matrix) { compare<8, 13, 32, 128>(bench, matrix); });
  for_files(grid, tiles, one_width);
  for_generated<float>(grid, 15, tiles, one_width);
  for_generated<Complex>(grid, 15, tiles, one_width);
  return bench.status();
}
