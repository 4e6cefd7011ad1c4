// A PETSc Vec to [VC,*] and back: by our route, by the library, and by PETSc's own scatter.
#include <fmt/ranges.h>

#include "from_scratch.hpp"
#include "launch/show.hpp"
#include "launch/verdict.hpp"
#include "uneven_vec.hpp"

namespace {

using namespace cyclic;
using namespace cyclic::crosscheck;
using Entries = std::vector<PetscScalar>;

struct Trip {
  Entries cyclic;  // The caller's part under [VC,*].
  Entries back;    // Its range, after the way back.
};

// clang-format off: narrow, for the page
// [ours]
Trip by_us(Vec x, int align, MPI_Comm vc) {
  using namespace from_scratch;
  const Entries range = entries_of(x);
  const Route route =
      find_route(std::ssize(range), align, vc);

  Trip trip;
  trip.cyclic = to_cyclic(range, route);
  trip.back = to_range(trip.cyclic, route);
  return trip;
}
// [/ours]
// clang-format on

// PETSc's calls are left unchecked, to keep the listing short: a failure prints its own report, and
// then shows as a difference.
// clang-format off: narrow, for the page
// [theirs]
Trip by_petsc(Vec x, int align, MPI_Comm vc) {
  const int p = mpi::size(vc);
  const int first = mod(mpi::rank(vc) - align, p);
  PetscInt n = 0;
  VecGetSize(x, &n);
  const PetscInt count = (n - first + p - 1) / p;

  IS wanted = nullptr;  // first, first + p, ...
  Vec y = nullptr;
  VecScatter plan = nullptr;
  MPI_Comm self = PETSC_COMM_SELF;
  ISCreateStride(self, count, first, p, &wanted);
  VecCreateSeq(self, count, &y);
  VecScatterCreate(x, wanted, y, nullptr, &plan);

  const auto move = [&](Vec from, Vec to,
                        ScatterMode way) {
    const InsertMode set = INSERT_VALUES;
    VecZeroEntries(to);
    VecScatterBegin(plan, from, to, set, way);
    VecScatterEnd(plan, from, to, set, way);
    return entries_of(to);
  };
  Trip trip{move(x, y, SCATTER_FORWARD),
            move(y, x, SCATTER_REVERSE)};
  VecScatterDestroy(&plan);
  VecDestroy(&y);
  ISDestroy(&wanted);
  return trip;
}
// [/theirs]
// clang-format on

Trip by_library(Vec x, int align, const Grid& grid) {
  const DistMatrix<PetscScalar> column = from_petsc(x, grid, {aligned(VC, align), STAR});
  petsc_call(VecZeroEntries(x));
  copy_to_petsc(column, x);
  const PetscScalar* part = column.local().data();
  return {{part, part + column.local().size()}, entries_of(x)};
}

}  // namespace

int main(int argc, char** argv) {
  Verdict verdict(argc, argv);
  const PetscSession petsc(&argc, &argv);
  const Grid grid;
  MPI_Comm vc = grid.comm(VC);

  for (const PetscInt most : {5, 1}) {  // With 1, some rank also gets nothing under [VC,*].
    for (int align = 0; align < grid.size(); ++align) {
      const Trip theirs = by_petsc(uneven_vec(vc, most).get(), align, vc);
      for (const Trip& ours : {by_us(uneven_vec(vc, most).get(), align, vc),
                               by_library(uneven_vec(vc, most).get(), align, grid)}) {
        verdict.same(concat("[VC,*] with alignment ", align), ours.cyclic, theirs.cyclic);
        verdict.same(concat("the way back from alignment ", align), ours.back, theirs.back);
      }
    }
  }

  const Trip trip = by_petsc(uneven_vec(vc, 5).get(), 1 % grid.size(), vc);
  print_in_rank_order(fmt::format("rank {}   [VC,*] {:17} range {}\n", mpi::rank(vc),
                                  fmt::format("{}", trip.cyclic), trip.back),
                      vc);
  return verdict.finish();
}
