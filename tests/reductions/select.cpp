#include "cyclic/mpi/select.hpp"

#include <numeric>

#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/select_items.hpp"
#include "harness/harness.hpp"

using namespace cyclic;
using namespace cyclic::test;

namespace {

std::vector<double> random_keys(Random& random, Index count, Index distinct) {
  std::vector<double> keys(count);
  for (double& key : keys) key = static_cast<double>(random.below(distinct)) - 2.5;
  return keys;
}

std::vector<double> sorted(std::vector<double> keys) {
  std::ranges::sort(keys);
  return keys;
}

struct CountingLess {
  Index* comparisons;
  bool operator()(double left, double right) const {
    ++*comparisons;
    return left < right;
  }
};

// A row of a column-major matrix, such that the next item is `step` rows further down.
mpi::Datatype row_type(int cols, int leading_dimension, int step) {
  MPI_Datatype made = MPI_DATATYPE_NULL;
  MPI_Type_vector(cols, 1, leading_dimension, MPI_DOUBLE, &made);
  const mpi::Datatype row(made);
  MPI_Type_create_resized(row.get(), -16, step * MPI_Aint{sizeof(double)}, &made);
  return mpi::commit(made);
}

}  // namespace

TEST_CASE("local selection agrees with sorting, and partitions") {
  Random random(world_rank());
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<double> keys = random_keys(random, 1 + random.below(30), 1 + random.below(40));
    const std::vector<double> in_order = sorted(keys);
    const Index k = random.below(std::ssize(keys));
    CAPTURE(keys, k);
    CHECK(mpi::local_kth_smallest(std::span(keys), k) == in_order[k]);
    CHECK(*std::max_element(keys.begin(), keys.begin() + k + 1) == keys[k]);
    CHECK(*std::min_element(keys.begin() + k, keys.end()) == keys[k]);
    CHECK(sorted(keys) == in_order);
  }
}

TEST_CASE("selection across ranks agrees with sorting, when some ranks have no keys") {
  Random random;
  for (int trial = 0; trial < 20; ++trial) {
    const Index distinct = 1 + random.below(trial % 2 == 0 ? 3 : 1000);
    const int never_empty = random.below(world_size());
    std::vector<double> all;
    std::vector<double> mine;
    for (int rank = 0; rank < world_size(); ++rank) {
      const Index count = random.below(2) * random.below(20) + (rank == never_empty ? 1 : 0);
      const std::vector<double> keys = random_keys(random, count, distinct);
      all.insert(all.end(), keys.begin(), keys.end());
      if (rank == world_rank()) mine = keys;
    }
    const Index last = std::ssize(all) - 1;
    const Index k = std::array{Index{0}, last, random.below(last + 1)}[trial % 3];
    const std::vector<double> before = sorted(mine);
    CAPTURE(all, k);
    CHECK(mpi::kth_smallest(std::span(mine), k, MPI_COMM_WORLD) == sorted(all)[k]);
    CHECK(sorted(mine) == before);
  }
}

TEST_CASE("selection takes linear time on sorted and on repeated keys") {
  constexpr Index count = 4000;
  for (const Index distinct : {Index{1}, Index{2}, count * world_size()}) {
    CAPTURE(distinct);
    std::vector<double> keys(count);
    for (Index at = world_rank() * count; double& key : keys) {
      key = static_cast<double>(at++ % distinct);
    }
    std::vector<double> copy = keys;
    Index comparisons = 0;
    mpi::local_kth_smallest(std::span(copy), count / 2, CountingLess{&comparisons});
    CHECK(comparisons < 15 * count);

    comparisons = 0;
    const Index total = count * world_size();
    const double median =
        mpi::kth_smallest(std::span(keys), total / 2, MPI_COMM_WORLD, CountingLess{&comparisons});
    const auto middle = distinct / 2;
    CHECK(median == static_cast<double>(middle));
    CHECK(mpi::all_reduce(comparisons, std::plus{}, MPI_COMM_WORLD) < 15 * total);
  }
}

TEST_CASE("another order selects from the other end") {
  std::vector<int> keys{world_rank(), -world_rank()};
  CHECK(mpi::kth_smallest(std::span(keys), 0, MPI_COMM_WORLD, std::greater{}) == world_size() - 1);
}

TEST_CASE("items of any datatype move whole, and the gaps between them stay") {
  constexpr int rows = 11;
  constexpr int height = 2 * rows;  // Only the even rows are items.
  Random random(world_rank());
  for (const int step : {2, -2}) {
    for (Index k = 0; k < rows; ++k) {
      CAPTURE(step, k);
      // Column 0 holds the keys, and column 1 the row's number.
      std::vector<double> matrix = random_keys(random, 2 * height, 5);
      std::iota(matrix.begin() + height, matrix.end(), 0.0);
      const std::vector<double> before = matrix;
      const mpi::Datatype row = row_type(2, height, step);
      double* const first = &matrix[step > 0 ? 0 : height - 2];
      const auto key_of = [](const void* item) { return *static_cast<const double*>(item); };
      const double expected = sorted(mpi::keys_of(first, rows, row.get(), key_of))[k];

      CHECK(mpi::select_items(first, rows, row.get(), k, key_of) == expected);
      std::vector<int> sides;
      for (int item = 0; item < rows; ++item) {
        const double key = first[item * step];
        sides.push_back(int{key > expected} - int{key < expected});
      }
      CHECK(std::ranges::is_sorted(sides));
      CHECK(sides[k] == 0);
      for (int at = 0; at < height; ++at) {
        const auto origin = static_cast<int>(matrix[height + at]);
        CHECK(matrix[at] == before[origin]);
        if (at % 2 == 1) CHECK(origin == at);
      }
      CHECK(sorted(matrix) == sorted(before));
    }
  }
}

TEST_CASE("a key that does not exist, or is NaN, throws on every rank") {
  std::vector<double> keys{1.0};
  const auto select = [&](Index k) { mpi::kth_smallest(std::span(keys), k, MPI_COMM_WORLD); };
  CHECK_THROWS_WITH(select(-1), contains("no smallest key"));
  CHECK_THROWS_WITH(select(world_size()), contains("no smallest key"));
  CHECK_THROWS_WITH(mpi::local_kth_smallest(std::span<double>(), 0), contains("no smallest key"));
  mpi::set_checked(true);
  if (world_size() > 1) CHECK_THROWS_WITH(select(world_rank()), contains("disagree"));
  if (world_rank() == world_size() - 1) keys.push_back(std::nan(""));
  CHECK_THROWS_WITH(select(0), contains("NaN"));
}
