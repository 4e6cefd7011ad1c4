#include "bench/support/bench.hpp"

#include <iostream>
#include <limits>
#include <nlohmann/json.hpp>
#include <string_view>

#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/comm.hpp"
#include "launch/timing.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace cyclic::bench {
namespace {

std::string joined(const std::string& first, const std::string& second) {
  return first + (first.empty() || second.empty() ? "" : ", ") + second;
}

bool correct_everywhere(const Way& way) {
  int correct = way.correct() ? 1 : 0;
  MPI_Allreduce(MPI_IN_PLACE, &correct, 1, MPI_INT, MPI_LAND, MPI_COMM_WORLD);
  return correct != 0;
}

}  // namespace

Bench::Bench(int& argc, char**& argv)
    : session_(argc, argv),
      quick_(argc > 1 && std::string_view(argv[1]) == "--quick"),
      rank_(mpi::rank(MPI_COMM_WORLD)),
      ranks_(mpi::size(MPI_COMM_WORLD)) {
  mpi::set_checked(false);
}

void Bench::compare(const Comparison& comparison) {
  const auto& [operation, name, peer, ours, theirs, correct, group] = comparison;
  hold({operation, name, group, {{"", ours, correct}}, {{peer, theirs, [] { return true; }}}});
}

void Bench::hold(const Contest& contest, double seconds) {
  std::vector<Way> ways = contest.ours;
  ways.insert(ways.end(), contest.theirs.begin(), contest.theirs.end());
  std::vector<std::function<void()>> rivals;
  rivals.reserve(ways.size());
  for (const Way& way : ways) rivals.push_back(way.run);
  const std::vector<double> times =
      median_seconds(rivals, quick_ ? seconds / 3 : seconds, MPI_COMM_WORLD);

  for (const Way& way : ways) {
    if (correct_everywhere(way)) continue;
    all_correct_ = false;
    const std::string what = joined(joined(contest.name, contest.group), way.name);
    if (rank_ == 0) std::cerr << concat("Wrong result: ", contest.operation, ", ", what, '\n');
    return;
  }
  for (std::size_t ours = 0; rank_ == 0 && ours < contest.ours.size(); ++ours) {
    const std::string group = joined(contest.group, ways[ours].name);
    for (std::size_t theirs = contest.ours.size(); theirs < ways.size(); ++theirs) {
      const nlohmann::ordered_json result{{"operation", contest.operation},
                                          {"case", joined(contest.name, group)},
                                          {"ranks", ranks_},
                                          {"peer", ways[theirs].name},
                                          {"ours_s", times[ours]},
                                          {"peer_s", times[theirs]},
                                          {"group", group}};
      std::cout << result.dump() + '\n' << std::flush;
    }
  }
}

void Bench::absent(const std::string& peer, const std::string& remedy) const {
  if (rank_ == 0)
    std::cerr << concat(peer, " is absent, so its cases are left out. ", remedy, '\n');
}

bool make_malloc_keep_memory() {
#ifdef __GLIBC__
  return mallopt(M_MMAP_MAX, 0) == 1 &&
         mallopt(M_TRIM_THRESHOLD, std::numeric_limits<int>::max()) == 1;
#else
  return false;
#endif
}

}  // namespace cyclic::bench
