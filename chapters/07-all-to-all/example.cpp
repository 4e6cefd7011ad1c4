// Strings to every rank; a vector from uneven ranges to [VC,*]; and a tree's leaves likewise.
// Name one of "strings", "ranges" and "leaves" to see that part alone.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cmath>

#include "from_scratch.hpp"
#include "launch/session.hpp"
#include "launch/show.hpp"

namespace {

using namespace cyclic;
using namespace cyclic::from_scratch;

void strings(int rank, int ranks) {
  // Rank 0 writes in a's and rank 1 in b's, and rank k is sent k + 1 letters.
  std::vector<std::string> outgoing;
  for (int peer = 0; peer < ranks; ++peer) outgoing.emplace_back(peer + 1, 'a' + rank % 26);
  const std::vector<std::string> incoming = all_to_all(outgoing, MPI_COMM_WORLD);
  print_in_rank_order(fmt::format("rank {} sends {}  and receives {}\n", rank,
                                  fmt::join(outgoing, " "), fmt::join(incoming, " ")),
                      MPI_COMM_WORLD);
}

void uneven_ranges(int rank, int ranks) {
  const auto length_on = [](int holder) { return std::array{5, 1, 4, 0}[holder % 4]; };
  int first = 0;
  for (int lower = 0; lower < rank; ++lower) first += length_on(lower);
  std::vector<double> range(length_on(rank));
  std::ranges::iota(range, first);

  const Route route = find_route(std::ssize(range), 1 % ranks, MPI_COMM_WORLD);
  const std::vector<double> part = to_cyclic(range, route);
  print_in_rank_order(
      fmt::format("rank {}: range {}\n  sends {} from {}, receives {} at {}\n  holds {}, and gets "
                  "back {}\n",
                  rank, range, route.range.counts, route.range.starts, route.cyclic.counts,
                  route.cyclic.starts, part, to_range(part, route)),
      MPI_COMM_WORLD);
}

// The function 3 + 4i on [0, 1]. Rank k cuts its stretch of it into k + 1 leaves.
void leaves(int rank, int ranks) {
  const double width = 1.0 / ranks / (rank + 1);
  const std::vector<TreeLeaf> mine(rank + 1, {{3, 0, 4, 0}, std::sqrt(width)});
  const std::vector<Complex> range = read_leaves(mine);
  const std::vector<Complex> part =
      to_cyclic(range, find_route(std::ssize(range), 0, MPI_COMM_WORLD));

  double squares = 0;
  for (const Complex entry : part) squares += std::norm(entry);
  MPI_Allreduce(MPI_IN_PLACE, &squares, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  print_in_rank_order(fmt::format("rank {}: {} entries in leaves of width {:.3f}, {} under [VC,*]; "
                                  "the vector's norm is {:.3f}\n",
                                  rank, range.size(), width, part.size(), std::sqrt(squares)),
                      MPI_COMM_WORLD);
}

}  // namespace

int main(int argc, char** argv) {
  const Session session(argc, argv);
  const int rank = mpi::rank(MPI_COMM_WORLD);
  const int ranks = mpi::size(MPI_COMM_WORLD);
  const auto wanted = [&](const std::string& part) { return argc < 2 || part == argv[1]; };
  if (wanted("strings")) strings(rank, ranks);
  if (wanted("ranges")) uneven_ranges(rank, ranks);
  if (wanted("leaves")) leaves(rank, ranks);
}
