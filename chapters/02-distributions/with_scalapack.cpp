// Our index formulas beside ScaLAPACK's. The ranks are the parts of one axis, and each checks its
// own share.
#include <fmt/ranges.h>

#include "crosscheck/scalapack_routines.hpp"
#include "cyclic/layout/error.hpp"
#include "cyclic/mpi/comm.hpp"
#include "from_scratch.hpp"
#include "launch/show.hpp"
#include "launch/verdict.hpp"

namespace {

using namespace cyclic;
using Indices = std::vector<Index>;

// clang-format off: narrow, for the page
// [ours]
Indices held_by_us(Index n, int me, int align,
                   int p) {
  using namespace from_scratch;
  const Index first = shift(me, align, p);
  const Index count = local_length(n, first, p);
  Indices held;
  for (Index k = 0; k < count; ++k) {
    held.push_back(first + k * p);
  }
  return held;
}
// [/ours]

// [theirs]
Indices held_by_scalapack(int n, int nb, int me,
                          int align, int p) {
  int count = numroc_(&n, &nb, &me, &align, &p);
  Indices held;
  // Fortran counts from 1.
  for (int k = 1; k <= count; ++k) {
    int global = indxl2g_(&k, &nb, &me, &align, &p);
    held.push_back(global - 1);
  }
  return held;
}
// [/theirs]
// clang-format on

// The library has blocks too, and the maps from a global index to its owner and local index.
void compare_library(Verdict& verdict, int n, int nb, int me, int align, int p) {
  const Layout layout(GridShape(p, 1), {n, 1}, {blocked(MC, nb, align), MR});
  Indices held;
  for (Index k = 0; k < layout.local_size(me).rows; ++k) {
    held.push_back(layout.to_global(me, {k, 0}).row);
  }
  verdict.same(concat("held indices of ", layout), held, held_by_scalapack(n, nb, me, align, p));
  for (int global = 1; global <= n; ++global) {
    const GlobalIndex index{global - 1, 0};
    verdict.same(concat("owner and local index of ", index, " in ", layout),
                 Indices{layout.owner(index), layout.to_local(index).row},
                 Indices{indxg2p_(&global, &nb, &me, &align, &p),
                         indxg2l_(&global, &nb, &me, &align, &p) - 1});
  }
}

}  // namespace

int main(int argc, char** argv) {
  Verdict verdict(argc, argv);
  const int me = mpi::rank(MPI_COMM_WORLD);
  const int p = mpi::size(MPI_COMM_WORLD);

  for (const int n : {23, 7, 2, 0}) {
    for (int align = 0; align < p; ++align) {
      verdict.same(concat("held indices of ", n, " with alignment ", align),
                   held_by_us(n, me, align, p), held_by_scalapack(n, 1, me, align, p));
      for (const int nb : {1, 3, 8}) compare_library(verdict, n, nb, me, align, p);
    }
  }

  const int align = 1 % p;
  const auto text = [](const Indices& held) { return fmt::format("{}", held); };
  print_in_rank_order(
      fmt::format("rank {}   ours {:8} nb = 1 {:8} nb = 3 {}\n", me,
                  text(held_by_us(7, me, align, p)), text(held_by_scalapack(7, 1, me, align, p)),
                  text(held_by_scalapack(7, 3, me, align, p))),
      MPI_COMM_WORLD);
  return verdict.finish();
}
