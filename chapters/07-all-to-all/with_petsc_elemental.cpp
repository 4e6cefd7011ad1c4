// A PETSc Vec to an Elemental matrix and back: by our route, by the library, and by Elemental's own
// queues.
#include "crosscheck/elemental.hpp"
#include "from_scratch.hpp"
#include "launch/verdict.hpp"
#include "uneven_vec.hpp"

namespace {

using namespace cyclic;
using namespace cyclic::crosscheck;
using Column = El::DistMatrix<double, El::VC, El::STAR>;
using Entries = std::vector<double>;

// Each of the three copies x into y, which is zero, and then copies y back.
// clang-format off: narrow, for the page
// [ours]
Entries by_us(Vec x, Column& y) {
  using namespace from_scratch;
  const Entries range = entries_of(x);
  const Route route =
      find_route(std::ssize(range), y.ColAlign(),
                 y.Grid().VCComm().comm);
  std::ranges::copy(to_cyclic(range, route),
                    y.Buffer());

  const Entries part(
      y.Buffer(), y.Buffer() + y.LocalHeight());
  return to_range(part, route);
}
// [/ours]

// [theirs]
Entries by_queues(Vec x, Column& y) {
  PetscInt first = 0;
  PetscInt end = 0;
  VecGetOwnershipRange(x, &first, &end);
  const Entries range = entries_of(x);
  for (PetscInt i = first; i < end; ++i) {
    y.QueueUpdate(i, 0, range[i - first]);
  }
  y.ProcessQueues();

  Entries back;
  for (PetscInt i = first; i < end; ++i) {
    y.QueuePull(i, 0);
  }
  y.ProcessPullQueue(back);
  return back;
}
// [/theirs]
// clang-format on

Entries by_library(Vec x, El::AbstractDistMatrix<double>& y, const Grid& grid) {
  // [to-elemental]
  redistribute(PetscView<const double>(x, grid), view_of(y, grid));
  // [/to-elemental]
  petsc_call(VecZeroEntries(x));
  // [to-petsc]
  copy_to_petsc(view_of(y, grid), x);
  // [/to-petsc]
  return entries_of(x);
}

void compare(Verdict& verdict, const Grid& grid, const El::Grid& their_grid, PetscInt most,
             int align) {
  const OwnedVec x = uneven_vec(grid.comm(VC), most);
  const El::Int height = layout_of(x.get(), grid).size().rows;
  Column theirs(their_grid);
  Column ours(their_grid);
  Column library(their_grid);
  for (Column* y : {&theirs, &ours, &library}) {
    y->AlignCols(align);
    y->Resize(height, 1);
    std::fill_n(y->Buffer(), y->LocalHeight(), 0);
  }
  const std::string where = concat(" with alignment ", align, " on a ", grid.shape(), " grid");
  const Entries back = by_queues(x.get(), theirs);
  verdict.same("the way back" + where, by_us(x.get(), ours), back);
  verdict.same("the library's way back" + where, by_library(x.get(), library, grid), back);
  verdict.same("the column" + where, local_of(ours), local_of(theirs));
  verdict.same("the library's column" + where, local_of(library), local_of(theirs));
}

}  // namespace

int main(int argc, char** argv) {
  Verdict verdict(argc, argv);
  const PetscSession petsc(&argc, &argv);
  const El::Environment elemental(argc, argv);
  const int ranks = mpi::size(MPI_COMM_WORLD);
  for (const Order order : {Order::ColumnMajor, Order::RowMajor}) {
    const Grid grid(MPI_COMM_WORLD, default_grid_shape(ranks, order));
    const El::Grid their_grid = to_elemental(grid);
    for (const PetscInt most : {5, 1}) {
      for (int align = 0; align < ranks; ++align) compare(verdict, grid, their_grid, most, align);
    }
  }
  return verdict.finish();
}
