// Reductions and scans by this chapter's messages, by the library, and by MPI with the operations
// that CombBLAS's MPIOp makes of C++ functors.
#include <MPIOp.h>

#include "cyclic/mpi/reduce.hpp"
#include "from_scratch.hpp"
#include "launch/samples.hpp"
#include "launch/verdict.hpp"

using namespace cyclic;
using from_scratch::Maybe;

namespace {

// [first-valid]
struct KeepFirstValid {
  Maybe operator()(Maybe lower, Maybe higher) const { return lower.valid == 1 ? lower : higher; }
};

// MPIType describes a struct as so many bytes. Both it and MPIOp
// make their handle once, and keep it in a global cache.
template <class Combine, class T>
void all_reduce_in_place(std::span<T> items, MPI_Comm comm) {
  MPI_Allreduce(MPI_IN_PLACE, items.data(), static_cast<int>(items.size()), combblas::MPIType<T>(),
                combblas::MPIOp<Combine, T>::op(), comm);
}
// [/first-valid]

// `key` turns a T into a number that can be compared.
template <class Combine, class T, class Key = std::identity>
void compare(Verdict& verdict, const std::string& what, T mine, Key key = {}) {
  MPI_Comm comm = MPI_COMM_WORLD;
  T all = mine;
  all_reduce_in_place<Combine>(std::span<T>(&all, 1), comm);
  const T on_first = from_scratch::reduce_to_first(mine, Combine{}, comm);
  if (mpi::rank(comm) == 0) verdict.same("the " + what, key(on_first), key(all));
  verdict.same("the library's " + what, key(mpi::all_reduce(mine, Combine{}, comm)), key(all));

  T so_far{};
  MPI_Scan(&mine, &so_far, 1, combblas::MPIType<T>(), combblas::MPIOp<Combine, T>::op(), comm);
  verdict.same("the running " + what, key(from_scratch::scan_by_doubling(mine, Combine{}, comm)),
               key(so_far));
}

void compare_first_valid(Verdict& verdict, int rank) {
  std::vector<Maybe> ours;
  for (int item = 0; item < 6; ++item) ours.push_back({10.0 * rank + item, rank >= item ? 1 : 0});
  std::vector<Maybe> theirs = ours;
  from_scratch::first_valid(ours, MPI_COMM_WORLD);
  all_reduce_in_place<KeepFirstValid>(std::span(theirs), MPI_COMM_WORLD);
  const auto numbers = [](Maybe item) {
    return std::vector{1.0 * item.valid, item.valid * item.value};
  };
  for (int item = 0; item < 6; ++item) {
    verdict.same(concat("first valid item ", item), numbers(ours[item]), numbers(theirs[item]));
  }
}

// The cache's key is the functor alone, so std::plus<> keeps the callback of the first type that
// it met. This is not counted as a comparison.
void show_stale_operation(int rank, int ranks) {
  int count = 1;
  double half = 0.5;
  all_reduce_in_place<std::plus<>>(std::span<int>(&count, 1), MPI_COMM_WORLD);
  all_reduce_in_place<std::plus<>>(std::span<double>(&half, 1), MPI_COMM_WORLD);
  const int our_count = mpi::all_reduce(1, std::plus<>{}, MPI_COMM_WORLD);
  const double our_half = mpi::all_reduce(0.5, std::plus<>{}, MPI_COMM_WORLD);
  require(our_count == ranks && our_half == 0.5 * ranks, "our sums are wrong");
  if (rank != 0) return;
  std::cout << "Each rank adds 1 and then 0.5, with std::plus<>. We get " << our_count << " and "
            << our_half << ", CombBLAS " << count << " and " << half << ".\n";
}

}  // namespace

int main(int argc, char** argv) {
  Verdict verdict(argc, argv);
  const int rank = mpi::rank(MPI_COMM_WORLD);

  compare<std::plus<Index>>(verdict, "sum", Index{rank + 1} << 40);
  compare<combblas::maximum<double>>(verdict, "maximum", sample::inexact(rank, 1));
  // Ranks from 9 on append nothing, so that the number fits.
  compare<sample::Append>(verdict, "string of digits",
                          rank < 9 ? sample::Digits{rank + 1, 10} : sample::Digits{},
                          [](sample::Digits digits) { return digits.value; });
  compare_first_valid(verdict, rank);
  show_stale_operation(rank, mpi::size(MPI_COMM_WORLD));
  return verdict.finish();
}
