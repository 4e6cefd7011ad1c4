// The conversions of crosscheck/elemental.hpp. Elemental's own index functions are the judge.
#include "crosscheck/elemental.hpp"

#include "cyclic/dense/gather_scatter.hpp"
#include "io/files.hpp"
#include "support/matrices.hpp"

namespace cyclic::test {
namespace {

using namespace crosscheck;

template <class T>
T value_at(Index row, Index col) {
  if constexpr (std::is_arithmetic_v<T>) {
    return entry<T>(row, col);
  } else {
    return {entry<typename T::value_type>(row, col), -entry<typename T::value_type>(col, row)};
  }
}

// How many local entries are not value_at() their place in a matrix that starts at `corner`.
template <class T>
int misplaced(const El::AbstractDistMatrix<T>& a, GlobalIndex corner = {}) {
  int wrong = 0;
  for (El::Int col = 0; col < a.LocalWidth(); ++col) {
    for (El::Int row = 0; row < a.LocalHeight(); ++row) {
      const OurScalar<T> found = a.GetLocal(row, col);
      wrong += found !=
               value_at<OurScalar<T>>(corner.row + a.GlobalRow(row), corner.col + a.GlobalCol(col));
    }
  }
  return wrong;
}

template <class T>
void check_both_ways(const Grid& grid, const El::Grid& el_grid, const Layout& layout) {
  CAPTURE(layout);
  DistMatrix<T> ours(grid, layout);
  fill(ours, value_at<T>);

  const auto copy = to_elemental(ours, el_grid);
  CHECK(layout_of(*copy) == layout);
  CHECK(Size{copy->LocalHeight(), copy->LocalWidth()} == ours.local_size());
  CHECK(misplaced(*copy) == 0);
  CHECK((from_elemental(*copy, grid).local() == ours.local()));
  CHECK(static_cast<const void*>(view_of(*copy, grid).local().data()) == copy->LockedBuffer());

  // Elemental reads our storage, and then writes it.
  El::DistMatrix<ElementalScalar<T>, El::STAR, El::STAR> whole(el_grid);
  whole = *elemental_view(std::as_const(ours), el_grid);
  CHECK(Size{whole.LocalHeight(), whole.LocalWidth()} == layout.size());
  CHECK(misplaced(whole) == 0);
  ours.local().setZero();
  *elemental_view(ours, el_grid) = whole;
  CHECK(wrong_entries(ours, value_at<T>) == 0);
}

}  // namespace

TEST_CASE("grids keep every rank in its place, both ways") {
  const El::Environment elemental;
  for (const Grid& grid : grids()) {
    const El::Grid theirs = to_elemental(grid);
    CHECK(GridPosition{theirs.Row(), theirs.Col()} == grid.position());
    const Grid back = from_elemental(theirs);
    CHECK(back.shape() == grid.shape());
    CHECK(mpi::same_ranks(back.comm(), grid.comm()));
  }
}

TEST_CASE("all 14 layouts, as copies and as views, real and complex") {
  const El::Environment elemental;
  Random random;
  for (const Grid& grid : grids()) {
    const El::Grid el_grid = to_elemental(grid);
    for (const DistPair pair : all_pairs) {
      const auto any = [&] {
        return Layout(grid.shape(), random.size(), random.element_cyclic(pair, grid.shape()));
      };
      check_both_ways<double>(grid, el_grid, any());
      check_both_ways<std::complex<float>>(grid, el_grid, any());
      check_both_ways<std::complex<double>>(grid, el_grid, any());
    }
  }
}

TEST_CASE("submatrices keep their leading dimension, both ways") {
  const El::Environment elemental;
  Random random(1);
  for (const Grid& grid : grids()) {
    const El::Grid el_grid = to_elemental(grid);
    for (const DistPair pair : all_pairs) {
      auto ours = numbered(grid, {grid.shape(), {9, 8}, random.element_cyclic(pair, grid.shape())});
      CAPTURE(ours.layout());
      const auto inside = view(ours, {2, 3}, {6, 4});
      CHECK(misplaced(*elemental_view(inside, el_grid), {2, 3}) == 0);

      const auto theirs = to_elemental(ours, el_grid);
      const ElementalPointer<double> part(theirs->Construct(el_grid, 0));
      El::View(*part, *theirs, El::IR(2, 8), El::IR(3, 7));
      CHECK(view_of(*part, grid).layout() == inside.layout());
      CHECK((view_of(*part, grid).local() == inside.local()));
    }
  }
}

TEST_CASE("any layout of ours fills a block-cyclic matrix of Elemental's") {
  const El::Environment elemental;
  Random random(2);
  for (const Grid& grid : grids()) {
    const El::Grid el_grid = to_elemental(grid);
    El::DistMatrix<double, El::MC, El::MR, El::BLOCK> theirs(el_grid);
    theirs.Align(3, 2, random.below(grid.shape().rows()), random.below(grid.shape().cols()), 2, 1);
    theirs.Resize(13, 11);
    redistribute(numbered(grid, random.layout(grid.shape(), {13, 11})), view_of(theirs, grid));
    CHECK(misplaced(theirs) == 0);
    CHECK((all_gather(from_elemental(theirs, grid)) == numbered({13, 11})));
  }
}

TEST_CASE("what Elemental cannot hold is refused on every rank") {
  const Grid& grid = grids().front();
  check_refusal("El::Environment", [&] { to_elemental(grid); });
  const El::Environment elemental;
  const El::Grid el_grid = to_elemental(grid);
  const auto make = [&](Size size, const Distribution& rule) {
    make_elemental<double>({grid.shape(), size, rule}, el_grid);
  };
  check_refusal("not element-cyclic", [&] { make({4, 4}, {blocked(MC, 2), MR}); });
  check_refusal("not element-cyclic", [&] { make({4, 4}, {even_ranges(VC), STAR}); });
  if (sizeof(El::Int) == 4) {
    check_refusal("too large", [&] { make({Index{1} << 31, 0}, {}); });
    check_refusal("too large", [&] { make({46341, 46341}, {STAR, STAR}); });
  }

  const DistMatrix<double> ours(grid, {3, 3});
  const auto locked = elemental_view(ours, el_grid);
  check_refusal("locked", [&] { view_of(*locked, grid); });
  check_refusal("but Elemental's is", [&] { from_elemental(*locked, grids()[1]); });
  if (world_size() == 1) return;

  const Grid& backwards = grids().back();
  const El::Grid forwards = to_elemental(Grid(MPI_COMM_WORLD, backwards.shape()));
  check_refusal("number them differently",
                [&] { to_elemental(DistMatrix<double>(backwards, {3, 3}), forwards); });

  El::mpi::Group first;
  const int rank = 0;
  El::mpi::Incl(el_grid.OwningGroup(), 1, &rank, first);
  const El::Grid with_viewers(el_grid.ViewingComm(), first, 1);
  El::mpi::Free(first);
  check_refusal("a communicator of its own", [&] { from_elemental(with_viewers); });
}

TEST_CASE("the guide's listing") {
  // [guide]
  const El::Environment elemental;
  const Grid grid;
  const El::Grid el_grid = crosscheck::to_elemental(grid);

  // From any layout of ours, straight into Elemental's storage.
  DistMatrix<double> a(grid, {7, 5}, {even_ranges(VC), STAR});
  fill(a, [](Index row, Index col) { return static_cast<double>(row - col); });
  El::DistMatrix<double, El::MC, El::MR> theirs(7, 5, el_grid);
  redistribute(a, crosscheck::view_of(theirs, grid));

  // Elemental computes, and redistributes straight into our storage.
  theirs *= 2;
  DistMatrix<double> b(grid, {7, 5}, {STAR, VR});
  *crosscheck::elemental_view(b, el_grid) = theirs;
  // [/guide]
  const Matrix<double> twice = 2 * all_gather(a);
  CHECK((all_gather(b) == twice));
}

TEST_CASE("Elemental leaves MPI running") {
  {
    const El::Environment elemental;
  }
  int ended = 0;
  MPI_Finalized(&ended);
  CHECK(ended == 0);
}

}  // namespace cyclic::test
