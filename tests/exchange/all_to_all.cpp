#include "cyclic/mpi/all_to_all.hpp"

#include <array>
#include <numeric>
#include <string_view>

#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/exchange.hpp"
#include "cyclic/mpi/sparse_exchange.hpp"
#include "support.hpp"

namespace cyclic::test {
namespace {

struct Record {
  std::string name;
  std::vector<std::pair<int, std::string>> notes;
  std::array<std::vector<double>, 2> samples;
  char mark = 0;

  static auto members(auto& self) {
    return std::tie(self.name, self.notes, self.samples, self.mark);
  }
  bool operator==(const Record&) const = default;
};

static_assert(mpi::Bitwise<GlobalIndex> && mpi::Serialisable<Record> && !mpi::Bitwise<Record>);
static_assert(!mpi::Serialisable<std::string_view> && !mpi::Serialisable<const char*>);
static_assert(!mpi::Serialisable<std::vector<bool>> && !mpi::Serialisable<std::map<int, int>>);

// The k-th value from one rank to another, which either of them can work out.
Index number(int from, int to, Index k) { return 10000 * k + 100 * from + to; }

// Often empty, and with null characters inside.
std::string text(int from, int to, Index k) {
  const Index repeats = (from + 2 * to + k) % 4;
  std::string result;
  for (Index again = 0; again < repeats; ++again) result += concat(number(from, to, k), '\0');
  return result;
}

// Just below, at and above the length from which a run travels by itself, and short.
std::vector<double> samples(int from, int to, Index k) {
  constexpr Index edge = mpi::detail::long_run / sizeof(double);
  std::vector<double> result(
      std::array<Index, 5>{edge - 1, edge, 0, edge + 9, 3}[(from + to + k) % 5]);
  std::ranges::iota(result, number(from, to, k));
  return result;
}

Record record(int from, int to, Index k) {
  Record result{text(from, to, k), {}, {samples(from, to, k), samples(to, from, k + 1)}, 'x'};
  for (int note = 0; note < (from + k) % 3; ++note)
    result.notes.emplace_back(to, text(from, to, note));
  return result;
}

template <class T>
struct Shares {
  std::vector<T> outgoing, expected;
};

template <class T>
Shares<T> shares(T (*value)(int, int, Index), Index n, MPI_Comm comm) {
  Shares<T> result;
  for (int peer = 0; peer < mpi::size(comm); ++peer) {
    for (Index k = 0; k < n; ++k) {
      result.outgoing.push_back(value(mpi::rank(comm), peer, k));
      result.expected.push_back(value(peer, mpi::rank(comm), k));
    }
  }
  return result;
}

template <class T>
bool arrives(T (*value)(int, int, Index), Index n, MPI_Comm comm = MPI_COMM_WORLD) {
  const auto [outgoing, expected] = shares(value, n, comm);
  return mpi::all_to_all(outgoing, comm) == expected;
}

template <class T>
bool uneven_lists_arrive(T (*value)(int, int, Index), Index unit) {
  const auto list = [&](int from, int to) {
    std::vector<T> result;
    for (Index k = 0; k < from * (to + 1) % 3 * unit; ++k) result.push_back(value(from, to, k));
    return result;
  };
  std::vector<std::vector<T>> outgoing;
  std::vector<std::vector<T>> expected;
  for (int peer = 0; peer < world_size(); ++peer) {
    outgoing.push_back(list(world_rank(), peer));
    expected.push_back(list(peer, world_rank()));
  }
  if constexpr (mpi::Bitwise<T>) {
    if (mpi::exchange(outgoing, MPI_COMM_WORLD) != expected) return false;
  }
  return mpi::all_to_all(outgoing, MPI_COMM_WORLD) == expected;
}

TEST_CASE("all_to_all delivers n values of any type from each rank") {
  for (MPI_Comm comm : {MPI_COMM_WORLD, grids().back().comm(), grids().back().comm(MR)}) {
    for (const Index n : {0, 1, 5}) {
      CAPTURE(n);
      CHECK(arrives(number, n, comm));
      CHECK(arrives(text, n, comm));
      CHECK(arrives(record, n, comm));
    }
  }
}

// Every length up to past the last that fits into one byte.
std::string letters(int from, int to, Index k) {
  std::string result(k, ' ');
  std::ranges::iota(result, static_cast<char>(7 * from + to));
  return result;
}

TEST_CASE("strings of every short length arrive whole") { CHECK(arrives(letters, 260)); }

TEST_CASE("all_to_all overwrites old values and keeps their storage") {
  const auto [outgoing, expected] = shares(text, 3, MPI_COMM_WORLD);
  std::vector<std::string> incoming(outgoing.size(), std::string(99, '?'));
  const void* storage = incoming.back().data();
  mpi::all_to_all(outgoing, incoming, MPI_COMM_WORLD);
  CHECK(incoming == expected);
  CHECK(incoming.back().data() == storage);
}

TEST_CASE("exchange delivers lists of any length, also from and to ranks that have none") {
  for (const Index unit : {0, 1, 3000}) CHECK(uneven_lists_arrive(number, unit));
  CHECK(uneven_lists_arrive(text, 2));
}

TEST_CASE("counts that pass the limit of an int are folded away") {
  const TinyCountLimit limit;
  CHECK(arrives(number, 5));
  CHECK(arrives(record, 2));
  CHECK(uneven_lists_arrive(number, 3));
}

TEST_CASE("bad arrays are refused on every rank") {
  std::vector<Index> values(world_size());
  const auto into = [&](std::span<Index> room) {
    return [&values, room] { mpi::all_to_all(values, room, MPI_COMM_WORLD); };
  };
  CHECK(all_refuse(into({}), "needs room"));
  CHECK(all_refuse(into(values), "into the values that it sends"));
  CHECK(all_refuse([&] { mpi::all_to_all(values, MPI_COMM_NULL); }, "MPI_COMM_NULL"));
  const std::vector<std::vector<Index>> too_many(world_size() + 1);
  CHECK(all_refuse([&] { mpi::exchange(too_many, MPI_COMM_WORLD); }, "a list for each"));
  if (world_size() == 1) return;
  values.push_back(0);
  CHECK(all_refuse([&] { mpi::all_to_all(values, MPI_COMM_WORLD); }, "shared evenly"));
  mpi::set_checked(true);
  CHECK(all_refuse([&] { arrives(text, world_rank()); }, "the ranks disagree"));
}

TEST_CASE("the caller's messages and the library's never meet") {
  const int next = (world_rank() + 1) % world_size();
  int caught = -1;
  std::array<MPI_Request, 2> requests{};
  MPI_Irecv(&caught, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, requests.data());
  CHECK(arrives(record, 2));
  const std::map<int, std::vector<int>> letter{{next, {world_rank()}}};
  const auto letters = mpi::sparse_exchange(letter, MPI_COMM_WORLD);
  const int mine = 1000;
  MPI_Isend(&mine, 1, MPI_INT, next, 0, MPI_COMM_WORLD, &requests[1]);
  mpi::wait_all(requests);
  CHECK(caught == mine);
  CHECK(letters.size() == 1);
}

int count_deletion(MPI_Comm /*comm*/, int /*key*/, void* count, void* /*state*/) {
  ++*static_cast<int*>(count);
  return MPI_SUCCESS;
}

TEST_CASE("a private communicator is made once, not inherited, and freed with its parent") {
  int key = MPI_KEYVAL_INVALID;
  MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, count_deletion, &key, nullptr);
  MPI_Comm of_world = mpi::private_comm(MPI_COMM_WORLD);
  int deletions = 0;
  {
    const mpi::Comm parent = mpi::duplicate(MPI_COMM_WORLD);
    MPI_Comm twin = mpi::private_comm(parent.get());
    CHECK(twin == mpi::private_comm(parent.get()));
    CHECK((twin != parent.get() && twin != of_world));
    CHECK(mpi::same_ranks(twin, parent.get()));
    MPI_Comm_set_attr(twin, key, &deletions);
  }
  CHECK(deletions == 1);
  MPI_Comm_free_keyval(&key);
  CHECK(arrives(text, 2, MPI_COMM_SELF));  // Its twin goes while MPI_Finalize runs.
}

}  // namespace
}  // namespace cyclic::test
