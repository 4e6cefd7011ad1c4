// NaN and signed zeros, on which MPI's own operations let the ranks disagree.
#include <bit>
#include <cmath>
#include <limits>

#include "cyclic/mpi/all_gather.hpp"
#include "cyclic/mpi/reduce.hpp"
#include "harness/harness.hpp"

using namespace cyclic;
using namespace cyclic::test;

TEMPLATE_TEST_CASE("Min and Max return NaN if any rank has one, and order -0 below +0", "", float,
                   double, long double) {
  MPI_Comm world = MPI_COMM_WORLD;
  for (int special_rank = 0; special_rank < world_size(); ++special_rank) {
    CAPTURE(special_rank);
    const bool is_special = world_rank() == special_rank;
    const TestType value =
        is_special ? std::numeric_limits<TestType>::quiet_NaN() : TestType(world_rank());
    CHECK(std::isnan(mpi::all_reduce(value, mpi::Max{}, world)));
    CHECK(std::isnan(mpi::all_reduce(value, mpi::Min{}, world)));
    CHECK(std::isnan(mpi::reduce(value, mpi::Max{}, 0, world).value_or(NAN)));
    CHECK(std::isnan(mpi::reduce_scatter(std::vector(world_size(), value), mpi::Min{}, world)));
    CHECK(std::isnan(mpi::inclusive_scan(value, mpi::Max{}, world)) ==
          (world_rank() >= special_rank));

    const TestType zero = 0;
    CHECK(std::signbit(mpi::all_reduce(is_special ? -zero : zero, mpi::Min{}, world)));
    CHECK_FALSE(std::signbit(mpi::all_reduce(is_special ? zero : -zero, mpi::Max{}, world)));
  }
}

TEMPLATE_TEST_CASE("an all-reduce gives every rank the same bits", "", mpi::Min, mpi::Max,
                   std::plus<>, std::multiplies<>) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  const std::array pool{0.0, -0.0, 0.1, -3.0, infinity, -infinity, std::nan("1"), -std::nan("2")};
  Random random(world_rank());
  for (const std::size_t length : {1, 255, 257, 5000}) {
    std::vector<double> values(length);
    for (double& value : values) value = pool[random.below(pool.size())];
    mpi::all_reduce(std::span(values), TestType{}, MPI_COMM_WORLD);
    const std::vector<double> all = mpi::all_gather(values, MPI_COMM_WORLD);
    Index mismatch_count = 0;
    for (std::size_t k = 0; k < all.size(); ++k) {
      mismatch_count +=
          std::bit_cast<Index>(all[k]) == std::bit_cast<Index>(values[k % length]) ? 0 : 1;
    }
    CAPTURE(length);
    CHECK(mismatch_count == 0);
  }
}
