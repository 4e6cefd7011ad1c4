#include "task.hpp"

Values share(const Values& column, int rows, int rank, int ranks, MPI_Comm comm) {
  Values all(rows * ranks);
  MPI_Status status;
  for (int peer = 0; peer < ranks; ++peer) {
    if (peer != rank) MPI_Send(column.data(), rows, MPI_DOUBLE, peer, 0, comm);  // Here.
  }
  std::ranges::copy(column, &all[rank * rows]);
  for (int peer = 0; peer < ranks; ++peer) {
    if (peer != rank) MPI_Recv(&all[peer * rows], rows, MPI_DOUBLE, peer, 0, comm, &status);
  }
  return all;
}
