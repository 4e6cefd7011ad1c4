#include "task.hpp"

Values share(const Values& column, int rows, int rank, int ranks, MPI_Comm comm) {
  Values all(rows * ranks);
  const std::vector<int> counts(ranks, rows);
  std::vector<int> starts(ranks);
  for (int peer = 0; peer < ranks; ++peer) starts[peer] = peer;  // Here.
  MPI_Allgatherv(column.data(), rows, MPI_DOUBLE, all.data(), counts.data(), starts.data(),
                 MPI_DOUBLE, comm);
  return all;
}
