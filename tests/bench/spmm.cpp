// C = A B for a sparse A in block rows, against PETSc, or without it against Eigen on one core.
#include "bench/support/sparse.hpp"

#ifdef CYCLIC_HAVE_PETSC
#include "bench/support/petsc_product.hpp"
#endif

using namespace cyclic;
using namespace cyclic::bench;

namespace {

template <class T>
void compare(Bench& bench, const SparseCase<T>& matrix, const std::vector<Index>& widths) {
  const DistSparseMatrix<T>& a = matrix.a;
  const KnownProduct<T> known(Op::Plain, a);
  for (const Index width : widths) {
    const SpmmLayouts matching = matching_layouts(Op::Plain, a.layout(), width);
    const auto hold = [&](const char* how, std::vector<Way> ours, const Way& theirs) {
      const std::string name = width == 1 ? matrix.name : concat(matrix.name, ", k = ", width);
      const std::string group = concat(matrix.kind, width == 1 ? ", one column, " : ", ", how);
      bench.hold({"spmm", name, group, std::move(ours), {theirs}}, 0.05);
    };
    const auto both_orders = [&](std::optional<SpmmAlgorithm> algorithm) {
      std::vector<Way> ways{our_way(width == 1 ? "" : "by rows", Op::Plain, a, known, matching,
                                    Storage::ByRows, algorithm)};
      if (width == 1) return ways;
      ways.push_back(
          our_way("by columns", Op::Plain, a, known, matching, Storage::ByColumns, algorithm));
      return ways;
    };
#ifdef CYCLIC_HAVE_PETSC
    PetscProduct<T> petsc(a, known, width);
    const auto peer = [&](bool reused) { return petsc.mat_mat_mult(reused); };
#else
    const auto peer = [&](bool /*reused*/) { return serial_eigen(Op::Plain, a, known, width); };
#endif

    const std::vector<Way> plans = both_orders(std::nullopt);
    hold("plan", plans, peer(true));
    std::vector<Way> calls = both_orders(SpmmAlgorithm::Auto);
    calls.push_back(our_way("[VC,*]", Op::Plain, a, known, dealt_out(matching), Storage::ByColumns,
                            SpmmAlgorithm::Auto));
    hold("one call", calls, peer(false));
#ifdef CYCLIC_HAVE_PETSC
    if (std::same_as<T, double> && bench.ranks() == 2) hold("plan", {plans[0]}, petsc.interlaced());
#endif
  }
}

}  // namespace

int main(int argc, char** argv) {
  Bench bench(argc, argv);
#ifdef CYCLIC_HAVE_PETSC
  PetscInitializeNoArguments();
  PetscPushErrorHandler(PetscMPIAbortErrorHandler, nullptr);
#else
  bench.absent("PETSc", "Serial Eigen stands in; ./lab peers installs it.");
#endif
  const Grid grid(MPI_COMM_WORLD);
  const auto at = [&](std::vector<Index> widths) {
    return [&bench, widths](const auto& matrix) { compare(bench, matrix, widths); };
  };
  constexpr Partition rows = Partition::BlockRows;
  if (bench.quick()) {
    for_generated<double>(grid, 13, rows, at({1, 32}));
  } else if (bench.ranks() == 2) {
    for_generated<double>(grid, 16, rows, at({1, 3, 8, 13, 32, 45, 128}));
    for_files(grid, rows, at({1, 3, 8, 13, 32, 45, 128}));
    for_generated<float>(grid, 16, rows, at({8, 13, 32}));
    for_generated<Complex>(grid, 16, rows, at({8, 13, 32}));
  } else {
    for_generated<double>(grid, 16, rows, at({8, 13, 32}));
    for_files(grid, rows, at({32}));
  }
#ifdef CYCLIC_HAVE_PETSC
  PetscFinalize();
#endif
  return bench.status();
}
