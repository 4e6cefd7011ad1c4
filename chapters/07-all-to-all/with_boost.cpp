// Our all-to-all beside Boost.MPI's, for plain values and for serialised ones.
#include <fmt/ranges.h>

#include <boost/mpi/collectives/all_to_all.hpp>
#include <boost/serialization/string.hpp>

#include "cyclic/layout/error.hpp"
#include "cyclic/mpi/all_to_all.hpp"
#include "from_scratch.hpp"
#include "launch/show.hpp"
#include "launch/verdict.hpp"

namespace {

using namespace cyclic;

// clang-format off: narrow, for the page
// [theirs]
template <class T>
std::vector<T> by_boost(const std::vector<T>& out,
                        MPI_Comm comm) {
  using namespace boost::mpi;
  const communicator world(comm, comm_attach);
  const int n = std::ssize(out) / world.size();
  std::vector<T> in(out.size());
  all_to_all(world, out.data(), n, in.data());
  return in;
}
// [/theirs]
// clang-format on

template <class T>
void compare(Verdict& verdict, const std::string& what, const std::vector<T>& outgoing) {
  const std::vector<T> theirs = by_boost(outgoing, MPI_COMM_WORLD);
  verdict.same(what, from_scratch::all_to_all(outgoing, MPI_COMM_WORLD), theirs);
  verdict.same(what + ", by the library", mpi::all_to_all(outgoing, MPI_COMM_WORLD), theirs);
}

// Rank r writes its letter r times and then the value's number. Rank 1 has nothing to say.
std::vector<std::string> words_of(int rank, int count) {
  std::vector<std::string> words(count);
  for (int k = 0; k < count && rank != 1; ++k) {
    words[k] = concat(std::string(rank, 'a' + rank % 26), k);
  }
  return words;
}

}  // namespace

int main(int argc, char** argv) {
  Verdict verdict(argc, argv);
  const int me = mpi::rank(MPI_COMM_WORLD);
  const int ranks = mpi::size(MPI_COMM_WORLD);

  for (const int n : {1, 3}) {
    std::vector<double> numbers(n * ranks);
    for (int k = 0; k < n * ranks; ++k) numbers[k] = 100 * me + k + 0.5;
    compare(verdict, concat(n, " numbers for each rank"), numbers);
    compare(verdict, concat(n, " strings for each rank"), words_of(me, n * ranks));
  }
  print_in_rank_order(
      fmt::format("rank {} gets {}\n", me, by_boost(words_of(me, ranks), MPI_COMM_WORLD)),
      MPI_COMM_WORLD);
  return verdict.finish();
}
