#include "launch/timing.hpp"

#include <algorithm>

namespace cyclic {
namespace {

// Long beside the clock's resolution and the skew that a barrier leaves.
constexpr double shortest_batch = 2e-4;

// Every rank gets the same result, and so takes the same decisions.
double time_batch(const std::function<void()>& work, int calls, MPI_Comm comm) {
  MPI_Barrier(comm);
  const double start = MPI_Wtime();
  for (int call = 0; call < calls; ++call) work();
  double seconds = MPI_Wtime() - start;
  MPI_Allreduce(MPI_IN_PLACE, &seconds, 1, MPI_DOUBLE, MPI_MAX, comm);
  return seconds;
}

}  // namespace

std::vector<double> median_seconds(const std::vector<std::function<void()>>& rivals, double seconds,
                                   MPI_Comm comm) {
  double slowest = 1e-8;
  for (const auto& work : rivals) {
    double once = time_batch(work, 1, comm);
    // The first call warms up. Unless it was very long, it may hide a quick rival.
    if (once < 100 * shortest_batch)
      once = std::min(time_batch(work, 1, comm), time_batch(work, 1, comm));
    slowest = std::max(slowest, once);
  }
  const int calls = 1 + static_cast<int>(shortest_batch / slowest);

  std::vector<std::vector<double>> samples(rivals.size());
  double spent = 0;
  for (std::size_t turn = 0; !rivals.empty() && (turn < 5 || spent < seconds); ++turn) {
    for (std::size_t k = 0; k < rivals.size(); ++k) {
      const std::size_t rival = (turn + k) % rivals.size();
      const double batch = time_batch(rivals[rival], calls, comm);
      samples[rival].push_back(batch / calls);
      spent += std::max(batch, shortest_batch);
    }
  }

  std::vector<double> medians;
  for (std::vector<double>& times : samples) {
    std::ranges::sort(times);
    medians.push_back(times[times.size() / 2]);
  }
  return medians;
}

}  // namespace cyclic
