// The all-to-all of strings and of vectors, against Boost.MPI's.
#include "bench/support/bench.hpp"

using cyclic::bench::Bench;

#ifdef CYCLIC_HAVE_BOOST
#include <boost/mpi/collectives/all_to_all.hpp>
#include <boost/serialization/string.hpp>
#include <boost/serialization/vector.hpp>
#include <string>
#include <vector>

#include "cyclic/mpi/all_to_all.hpp"

// Boost.MPI at its best: it copies bytes without MPI_Pack, its assertions are off, it receives into
// values that keep their storage, and malloc keeps the pages of its growing buffers.
#ifndef BOOST_MPI_HOMOGENEOUS
#error "this Boost.MPI packs with MPI_Pack, which would make the comparison unfair"
#endif

namespace {

// Value k from one rank to another. Lengths vary from a half to one and a half times `length`.
template <class Sequence>
Sequence value(int from, int to, int k, int length) {
  const int mixed = 3001 * from + 1009 * to + 30011 * k;
  return Sequence(length / 2 + mixed % (length + 1),
                  static_cast<typename Sequence::value_type>('a' + mixed % 26));
}

template <class Sequence>
void compare(Bench& bench, const std::string& what, int count, int length) {
  std::vector<Sequence> out;
  std::vector<Sequence> expected;
  for (int peer = 0; peer < bench.ranks(); ++peer) {
    for (int k = 0; k < count; ++k) {
      out.push_back(value<Sequence>(bench.rank(), peer, k, length));
      expected.push_back(value<Sequence>(peer, bench.rank(), k, length));
    }
  }
  std::vector<Sequence> ours(out.size());
  std::vector<Sequence> theirs(out.size());
  const boost::mpi::communicator world;
  bench.compare({"all_to_all, " + what, cyclic::concat(count, " of length ", length), "Boost.MPI",
                 [&] { cyclic::mpi::all_to_all(out, ours, MPI_COMM_WORLD); },
                 [&] { boost::mpi::all_to_all(world, out, count, theirs); },
                 [&] { return ours == expected && theirs == expected; }});
}

}  // namespace

int main(int argc, char** argv) {
  cyclic::bench::make_malloc_keep_memory();
  Bench bench(argc, argv);
  using Cases = std::vector<std::pair<int, int>>;
  const Cases all{{1, 16}, {100, 16}, {10000, 16}, {100, 1000}, {4, 100000}};
  for (const auto& [count, length] : bench.quick() ? Cases{{100, 16}, {100, 1000}} : all) {
    compare<std::string>(bench, "strings", count, length);
    compare<std::vector<double>>(bench, "vectors", count, length);
  }
  return bench.status();
}

#else

int main(int argc, char** argv) {
  const Bench bench(argc, argv);
  bench.absent("Boost.MPI", "./lab peers installs it.");
}

#endif
