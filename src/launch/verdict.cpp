#include "launch/verdict.hpp"

#include <mpi.h>

#include <array>
#include <cstdlib>
#include <exception>
#include <iostream>

#include "launch/show.hpp"

namespace cyclic {
namespace {

// A peer that cannot run, as CombBLAS on six ranks, deserves its message and not a stack dump.
[[noreturn]] void report_uncaught() {
  try {
    if (std::current_exception()) throw;
  } catch (const std::exception& error) {
    std::cerr << concat(error.what(), '\n');
    std::_Exit(EXIT_FAILURE);
  }
  std::abort();
}

}  // namespace

Verdict::Verdict(int& argc, char**& argv)
    : session_(argc, argv), spoil_next_(std::getenv("CYCLIC_WRONG_RESULT") != nullptr) {
  std::set_terminate(report_uncaught);
}

void Verdict::note(const std::string& what, const std::string& difference) {
  constexpr long most_shown = 3;
  ++compared_;
  if (difference.empty() || ++differing_ > most_shown) return;
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  report_ += concat("rank ", rank, ", ", what, ": ", difference, " (ours first)\n");
}

int Verdict::finish() {
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  std::array totals{compared_, differing_};
  MPI_Allreduce(MPI_IN_PLACE, totals.data(), totals.size(), MPI_LONG, MPI_SUM, MPI_COMM_WORLD);
  const auto [compared, differing] = totals;

  print_in_rank_order(report_, MPI_COMM_WORLD);
  const std::string where = concat("On ", ranks, ranks == 1 ? " rank, " : " ranks, ");
  if (compared == 0) {
    if (rank == 0) std::cout << where << "nothing was compared.\n";
    return EXIT_FAILURE;
  }
  if (differing > 0) {
    if (rank == 0)
      std::cout << where << differing << " of " << compared << " comparisons differ.\n";
    return EXIT_FAILURE;
  }
  if (rank == 0) std::cout << where << "all " << compared << " comparisons agree.\n";
  return EXIT_SUCCESS;
}

}  // namespace cyclic
