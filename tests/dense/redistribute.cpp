#include "cyclic/dense/redistribute.hpp"

#include <array>
#include <complex>

#include "cyclic/dense/row_major_view.hpp"
#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/comm.hpp"
#include "cyclic/mpi/large_count.hpp"
#include "support/matrices.hpp"

using namespace cyclic;
using namespace cyclic::test;

namespace {

// Three bytes: no built-in type has this size.
struct Colour {
  Colour() = default;
  explicit Colour(Index seed)
      : channels{static_cast<char>(seed), static_cast<char>(seed >> 8),
                 static_cast<char>(seed / 7)} {}
  bool operator==(const Colour&) const = default;
  std::array<char, 3> channels{};
};

template <class T = double>
void check_move(const Grid& from_grid, const Layout& from, const Grid& to_grid, const Layout& to) {
  CAPTURE(from, to);
  DistMatrix<T> target(to_grid, to);
  redistribute(numbered<T>(from_grid, from), target);
  CHECK(wrong_entries(target, entry<T>) == 0);
  CHECK(target.leading_dimension() >= 1);
}

constexpr std::array transports{Transport::SharedMemory, Transport::Pipelined, Transport::Alltoallv,
                                Transport::Datatypes};

template <class T>
void check_transports(const Grid& from_grid, const Layout& from, const Grid& to_grid,
                      const Layout& to) {
  const DistMatrix source = numbered<T>(from_grid, from);
  for (const Transport transport : transports) {
    CAPTURE(from, to, transport);
    DistMatrix<T> target(to_grid, to);
    Redistribution(source, target, transport).run(source, target);
    CHECK(wrong_entries(target, entry<T>) == 0);
  }
}

}  // namespace

TEST_CASE("all 196 pairs, with random sizes, alignments and roots") {
  Random random;
  for (const Grid& grid : grids()) {
    for (const DistPair from : all_pairs) {
      for (const DistPair to : all_pairs) {
        const Size size = random.size(20);
        const Layout before(grid.shape(), size, random.element_cyclic(from, grid.shape()));
        check_move(grid, before, grid,
                   {grid.shape(), size, random.element_cyclic(to, grid.shape())});
      }
    }
  }
}

TEST_CASE("1x1 and 0x4 matrices go through every pair") {
  const Grid grid;
  for (const Size size : {Size{1, 1}, Size{0, 4}}) {
    for (const DistPair from : all_pairs) {
      for (const DistPair to : all_pairs) {
        check_move(grid, {grid.shape(), size, {from.rows, from.cols}}, grid,
                   {grid.shape(), size, {to.rows, to.cols}});
      }
    }
  }
}

TEMPLATE_TEST_CASE("blocks and ranges between any two grids, by every transport", "", float,
                   std::complex<double>, Colour) {
  Random random;
  const std::size_t on_world = grids().size() - 1;
  for (int trial = 0; trial < 40; ++trial) {
    const Grid& from = grids()[random.below(on_world)];
    const Grid& to = grids()[random.below(on_world)];
    const Size size = random.size(40);
    const Layout before = random.layout(from.shape(), size);
    check_transports<TestType>(from, before, to, random.layout(to.shape(), size));
  }
}

TEST_CASE("transfers of many tiles, wide and tall") {
  Random random;
  const Grid grid;
  for (const Size size : {Size{600, 500}, Size{200003, 2}}) {
    const Layout on_root(grid.shape(), size, {CIRC, CIRC});
    const Layout blocks(grid.shape(), size, {blocked(MC, 3), blocked(MR, 7)});
    const Layout cyclic(grid.shape(), size, random.element_cyclic({VR, STAR}, grid.shape()));
    check_move(grid, on_root, grid, blocks);
    check_move(grid, blocks, grid, cyclic);
    check_move(grid, cyclic, grid, on_root);
  }
}

TEST_CASE("long blocks meet short ones, at heights around powers of two") {
  Random random;
  const Grid& grid = grids().front();
  for (const Index height : {255, 256, 257, 65535, 65536, 65537}) {
    for (int trial = 0; trial < (height < 1000 ? 6 : 1); ++trial) {
      const Size size{height, 1 + 3 * random.below(2)};
      const Axis coarse = blocked(VC, ceil_div(height, grid.size()) / (1 + random.below(3)));
      const Layout long_blocks(grid.shape(), size, {coarse, STAR});
      const Layout short_blocks(grid.shape(), size, {blocked(VR, 1 + random.below(2)), STAR});
      check_transports<float>(grid, long_blocks, grid, short_blocks);
      check_transports<float>(grid, short_blocks, grid, long_blocks);
      if (height < 1000)
        check_transports<double>(grid, transposed(long_blocks), grid, transposed(short_blocks));
    }
  }
}

TEST_CASE("counts that must be folded into datatypes") {
  Random random;
  const Grid& grid = grids().front();
  mpi::set_count_limit(3);
  for (int trial = 0; trial < 15; ++trial) {
    const Size size = random.size(60);
    const Layout before = random.layout(grid.shape(), size);
    check_transports<float>(grid, before, grid, random.layout(grid.shape(), size));
  }
  mpi::set_count_limit(mpi::native_count_limit);
}

TEST_CASE("one plan serves other data, other strides and other element types") {
  Random random;
  const Grid grid;
  const Size size{23, 23};
  for (const Transport transport : transports) {
    DistMatrix source = numbered(grid, {grid.shape(), size});
    DistMatrix<double> target(grid, random.layout(grid.shape(), size));
    CAPTURE(target.layout(), transport);
    Redistribution planned(source, target, transport);
    planned.run(source, target);
    CHECK(wrong_entries(target, entry<double>) == 0);

    Redistribution moved = std::move(planned);
    DistMatrix<double> taller(grid, {40, 23});
    fill(taller, [](Index row, Index col) { return -entry(row, col); });
    moved.run(view(taller, {0, 0}, size), target);
    CHECK(wrong_entries(target, [](Index row, Index col) { return -entry(row, col); }) == 0);

    const DistMatrix flipped = numbered<float>(grid, transposed(source.layout()));
    DistMatrix<float> narrow(grid, target.layout());
    moved.run(transposed_view(flipped), narrow);
    CHECK(wrong_entries(narrow, [](Index row, Index col) { return entry<float>(col, row); }) == 0);

    Redistribution(transposed_view(source), source, transport).run(transposed_view(source), source);
    CHECK(wrong_entries(source, [](Index row, Index col) { return entry(col, row); }) == 0);
  }
}

TEST_CASE("a plan refuses other layouts, and ranks that disagree") {
  const Grid grid;
  const DistMatrix<double> source(grid, {7, 5});
  DistMatrix<double> target(grid, {7, 5}, {VC, STAR});
  DistMatrix<double> other(grid, {7, 5}, {STAR, VC});
  Redistribution planned(source, target);
  CHECK_THROWS_WITH(planned.run(source, other), contains("but was given"));
  if (world_size() == 1) return;

  mpi::set_checked(true);
  const bool odd_one = world_rank() == 1;
  CHECK_THROWS_WITH(planned.run(source, odd_one ? other : target), contains("do not fit"));
  CHECK_THROWS_WITH(Redistribution(source, target, transports.at(odd_one)), contains("pipelined"));
  const Grid backwards(grids().back().comm(), grid.shape());
  DistMatrix<double> on_backwards(backwards, target.layout());
  CHECK_THROWS_WITH(planned.run(source, on_backwards), contains("another order"));
}

TEST_CASE("overlapping views of one matrix") {
  Random random;
  for (const Grid& grid : grids()) {
    const Size size{300, 260};
    DistMatrix matrix = numbered(grid, random.layout(grid.shape(), size));
    CAPTURE(matrix.layout());
    const Size part{size.rows - 1, size.cols - 3};
    redistribute(view(matrix, {0, 0}, part), view(matrix, {1, 3}, part));
    CHECK(wrong_entries(matrix, [](Index row, Index col) {
            return row >= 1 && col >= 3 ? entry(row - 1, col - 3) : entry(row, col);
          }) == 0);
  }
}

TEST_CASE("the library leaves the caller's messages alone") {
  const Grid grid;
  int stray = 0;
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Irecv(&stray, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, grid.comm(), &request);
  check_move(grid, {grid.shape(), {9, 9}}, grid, {grid.shape(), {9, 9}, {STAR, STAR}});
  const int mine = 42;
  MPI_Send(&mine, 1, MPI_INT, grid.rank(), 0, grid.comm());
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  CHECK(stray == 42);
}

TEST_CASE("bad arguments throw on every rank") {
  const Grid grid;
  const DistMatrix<double> matrix(grid, {7, 5});
  const auto copy_into = [&](DistMatrix<double> target) { redistribute(matrix, target); };
  CHECK_THROWS_WITH(copy_into({grid, {5, 7}}), contains("7x5"));
  CHECK_THROWS_WITH(redistribute(matrix, {VC, VR}), contains("the 14 pairs"));
  CHECK_THROWS_WITH(Grid(MPI_COMM_WORLD, {world_size() + 1, 1}), contains("the communicator has"));
  CHECK_THROWS_WITH(Grid(MPI_COMM_NULL), contains("MPI_COMM_NULL"));
  if (world_size() == 1) return;

  mpi::set_checked(true);
  const bool odd_one = world_rank() == 1;
  CHECK_THROWS_WITH(redistribute(matrix, {aligned(VC, odd_one ? 99 : 0), STAR}),
                    contains("rank 1 asks for 7x5 [VC align 99,*]"));
  CHECK_THROWS_WITH(copy_into({grid, {7, odd_one ? 4 : 5}}), contains("the ranks disagree"));
  CHECK_THROWS_WITH(Grid(MPI_COMM_WORLD, {odd_one ? 1 : world_size(), 1}), contains("disagree"));
  CHECK_THROWS_WITH(copy_into({grids().back(), {7, 5}}), contains("another order"));
}
