// One transfer of more than 2^31 elements, by every transport. It takes up to 9 GB.
#include <algorithm>
#include <cstdint>
#include <cstring>

#include "cyclic/dense/redistribute.hpp"
#include "cyclic/mpi/agree.hpp"
#include "harness/harness.hpp"

using namespace cyclic;

namespace {

// A prime, so that an offset that has wrapped at a power of two lands on another value.
constexpr Index period = 251;

// Element k of the storage is k % period + 1. Doubling a prefix is quick even without optimisation.
void write_pattern(std::uint8_t* data, Index count) {
  for (Index k = 0; k < period; ++k) data[k] = static_cast<std::uint8_t>(k + 1);
  for (Index done = period; done < count; done *= 2) {
    std::memcpy(data + done, data, std::min(done, count - done));
  }
}

bool has_pattern(const std::uint8_t* data, Index count) {
  for (Index k = 0; k < period; ++k) {
    if (data[k] != k + 1) return false;
  }
  return std::memcmp(data, data + period, count - period) == 0;
}

}  // namespace

TEST_CASE("a matrix of more than 2^31 elements changes ranks") {
  mpi::set_checked(false);  // As in production, where MPI's blocking calls do the work.
  const Grid grid;
  const int last = grid.size() - 1;
  for (const Size size : {Size{46341, 46341}, Size{(Index{1} << 31) + 5, 1}}) {
    DistMatrix<std::uint8_t> source(grid, on_one_rank(grid.shape(), size, 0), ForOverwrite{});
    DistMatrix<std::uint8_t> target(grid, on_one_rank(grid.shape(), size, last), ForOverwrite{});
    if (grid.rank() == 0) write_pattern(source.local().data(), size.elements());
    for (const Transport way : {Transport::SharedMemory, Transport::Pipelined, Transport::Alltoallv,
                                Transport::Datatypes}) {
      CAPTURE(size, way);
      if (grid.rank() == last) std::memset(target.local().data(), 0, size.elements());
      Redistribution(source, target, way).run(source, target);
      if (grid.rank() == last) CHECK(has_pattern(target.local().data(), size.elements()));
    }
  }
}

TEST_CASE("a block distribution of about 2^24 or 2^31 rows becomes a cyclic one") {
  mpi::set_checked(false);
  const Grid grid;
  test::Random random(grid.rank());
  for (const Index height : {(Index{1} << 24) - 1, (Index{1} << 24) + 1, (Index{1} << 31) + 1}) {
    const Index block = ceil_div(height, grid.size());
    DistMatrix<std::uint8_t> source(grid, {grid.shape(), {height, 1}, {blocked(VC, block), STAR}},
                                    ForOverwrite{});
    write_pattern(source.local().data(), source.local_size().rows);
    const DistMatrix target = redistribute(source, {VC, STAR});
    const Index local_height = target.local_size().rows;
    Index mismatch_count = 0;
    for (int probe = 0; probe < 10000; ++probe) {
      const Index row = probe == 0 ? local_height - 1 : random.below(local_height);
      const Index expected = target.to_global({row, 0}).row % block % period + 1;
      mismatch_count += target.local()(row, 0) == expected ? 0 : 1;
    }
    CAPTURE(height);
    CHECK(mismatch_count == 0);
  }
}
