#include "task.hpp"

Values share(const Values& column, int rows, int rank, int ranks, MPI_Comm comm) {
  Values all(rows * ranks);
  MPI_Status status;
  std::vector<MPI_Request> sends(ranks);
  for (int peer = 0; peer < ranks; ++peer) {
    MPI_Isend(column.data(), rows, MPI_DOUBLE, peer, 0, comm, &sends[peer]);
  }
  for (int peer = 0; peer < ranks; ++peer) {
    MPI_Recv(&all[peer * rows], rows, MPI_DOUBLE, MPI_ANY_SOURCE, 0, comm, &status);  // Here.
  }
  MPI_Waitall(ranks, sends.data(), MPI_STATUSES_IGNORE);
  return all;
}
