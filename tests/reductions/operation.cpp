#include <array>
#include <cstddef>
#include <cstring>
#include <limits>

#include "cyclic/mpi/reduce.hpp"
#include "harness/harness.hpp"

using namespace cyclic;
using namespace cyclic::test;

namespace {

struct Located {
  std::size_t value;
  int place;  // Four bytes of padding follow.

  bool operator<(const Located& other) const { return value < other.value; }
};

struct Greater {
  static constexpr bool commutative = true;
  template <class T>
  T operator()(T left, T right) const {
    return std::max(left, right);
  }
};

// Only the members of a Located from `first_byte` on, in items that lie `extent` apart.
mpi::Datatype members_of_located(MPI_Aint first_byte, MPI_Aint extent) {
  const int length = static_cast<int>(offsetof(Located, place) + sizeof(int) - first_byte);
  MPI_Datatype members = MPI_DATATYPE_NULL;
  MPI_Datatype spaced = MPI_DATATYPE_NULL;
  MPI_Type_create_hindexed(1, &length, &first_byte, MPI_BYTE, &members);
  MPI_Type_create_resized(members, 0, extent, &spaced);
  MPI_Type_free(&members);
  MPI_Type_commit(&spaced);
  return mpi::Datatype(spaced);
}

bool commutes(MPI_Op op) {
  int result = 0;
  MPI_Op_commutative(op, &result);
  return result != 0;
}

// Whether MPI's result equals that of folding value(0), value(1), ... with the functor itself. The
// array is long enough for MPI's vectorised loops.
template <class Combine, class Value>
bool folds_alike(Combine combine, Value value) {
  using T = decltype(value(0));
  T expected = value(0);
  for (int rank = 1; rank < world_size(); ++rank) {
    expected = static_cast<T>(combine(expected, value(rank)));
  }
  std::array<T, 100> values{};
  values.fill(value(world_rank()));
  mpi::all_reduce(std::span(values), combine, MPI_COMM_WORLD);
  return values.front() == expected && values.back() == expected;
}

}  // namespace

TEST_CASE("a functor becomes a built-in operation exactly where one is legal") {
  using mpi::built_in_operation;
  using Complex = std::complex<double>;
  CHECK(mpi::operation_of<double, std::plus<>>() == MPI_SUM);
  CHECK(built_in_operation<Complex, std::multiplies<Complex>>() == MPI_PROD);
  CHECK(built_in_operation<Index, mpi::Min>() == MPI_MIN);
  CHECK(built_in_operation<int, mpi::Max>() == MPI_MAX);
  CHECK(built_in_operation<float, mpi::Max>() == MPI_OP_NULL);
  CHECK(built_in_operation<bool, std::logical_or<>>() == MPI_LOR);
  CHECK(built_in_operation<std::byte, std::bit_xor<>>() == MPI_BXOR);

  CHECK(built_in_operation<Complex, mpi::Max>() == MPI_OP_NULL);
  CHECK(built_in_operation<double, std::logical_and<>>() == MPI_OP_NULL);
  CHECK(built_in_operation<bool, std::plus<>>() == MPI_OP_NULL);
  CHECK(built_in_operation<bool, std::bit_and<>>() == MPI_OP_NULL);
  CHECK(built_in_operation<char, std::plus<>>() == MPI_OP_NULL);
  CHECK(built_in_operation<double, std::plus<int>>() == MPI_OP_NULL);
}

TEST_CASE("built-in or not, the result is the functor's") {
  CHECK(folds_alike(std::plus{}, [](int rank) { return std::complex<float>(rank, 1); }));
  CHECK(folds_alike(std::multiplies{}, [](int rank) { return std::complex<double>(rank % 2, 1); }));
  CHECK(folds_alike(std::plus{}, [](int rank) { return static_cast<char>(rank % 3); }));
  CHECK(folds_alike(std::plus{}, [](int rank) { return rank == 1; }));
  CHECK(folds_alike(std::logical_and{}, [](int rank) { return rank != 2; }));
  CHECK(folds_alike(std::logical_or{}, [](int rank) { return rank == 1 ? 0.5 : 0.0; }));
  CHECK(folds_alike(std::bit_xor{}, [](int rank) { return static_cast<std::byte>(3 * rank); }));
  CHECK(folds_alike(std::bit_or{}, [](int rank) { return 1U << (rank % 32); }));
  CHECK(folds_alike(mpi::Min{}, [](int rank) { return Index{rank - 2} * (Index{1} << 40); }));
}

TEMPLATE_TEST_CASE("unsigned numbers keep their order and wrap round", "", unsigned char,
                   unsigned short, unsigned, unsigned long, unsigned long long) {
  const auto value = [](int rank) {
    return static_cast<TestType>(rank % 2 == 0 ? 7 : std::numeric_limits<TestType>::max() - 2);
  };
  CHECK(folds_alike(mpi::Min{}, value));
  CHECK(folds_alike(mpi::Max{}, value));
  CHECK(folds_alike(std::plus{}, value));
}

TEST_CASE("a user operation is made once for each functor and type") {
  MPI_Op on_ints = mpi::operation_of<int, Greater>();
  CHECK(mpi::operation_of<int, Greater>() == on_ints);
  CHECK(mpi::operation_of<double, Greater>() != on_ints);
  CHECK(mpi::all_reduce(-world_rank() - 1, Greater{}, MPI_COMM_WORLD) == -1);
  CHECK(mpi::all_reduce(-world_rank() - 0.5, Greater{}, MPI_COMM_WORLD) == -0.5);
  CHECK(commutes(on_ints));
  CHECK_FALSE(commutes(mpi::operation_of<Located, mpi::Min>()));
}

TEST_CASE("the least of padded structs, with ties going to the lowest rank") {
  const Located mine{world_rank() == 0 ? 5U : 3U, world_rank()};
  const Located least = mpi::all_reduce(mine, mpi::Min{}, MPI_COMM_WORLD);
  CHECK(least.value == (world_size() == 1 ? 5U : 3U));
  CHECK(least.place == (world_size() == 1 ? 0 : 1));
}

TEST_CASE("a callback steps by the extent, and touches only an item's data") {
  constexpr MPI_Aint data_bytes = offsetof(Located, place) + sizeof(int);
  constexpr int count = 3;
  for (const MPI_Aint extent : {data_bytes, MPI_Aint{sizeof(Located)}, MPI_Aint{41}}) {
    CAPTURE(extent);
    // Like MPI's scratch buffers, these end with the last datum.
    const auto buffer = [&](std::byte filler, auto item) {
      std::vector<std::byte> bytes((count - 1) * extent + data_bytes, filler);
      for (int k = 0; k < count; ++k) {
        const Located located = item(k);
        std::memcpy(&bytes[k * extent], &located, data_bytes);
      }
      return bytes;
    };
    const auto lower = buffer(std::byte{1}, [](int k) { return Located{k == 1 ? 5U : 2U, 0}; });
    auto higher = buffer(std::byte{2}, [](int /*k*/) { return Located{3, 1}; });
    MPI_Reduce_local(lower.data(), higher.data(), count, members_of_located(0, extent).get(),
                     mpi::operation_of<Located, mpi::Min>());
    CHECK((higher ==
           buffer(std::byte{2}, [](int k) { return k == 1 ? Located{3, 1} : Located{2, 0}; })));
  }
}

TEST_CASE("members before an item's data are left alone") {
  const auto add = [](Located a, Located b) { return Located{0, a.place + b.place}; };
  const std::vector<Located> lower{{1, 10}, {2, 20}};
  std::vector<Located> higher{{3, 30}, {4, 40}};
  MPI_Reduce_local(lower.data(), higher.data(), 2,
                   members_of_located(offsetof(Located, place), sizeof(Located)).get(),
                   mpi::operation_of<Located, std::remove_const_t<decltype(add)>>());
  CHECK(higher[1].value == 4);
  CHECK(higher[1].place == 60);
}
