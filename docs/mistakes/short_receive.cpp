#include "task.hpp"

Values share(const Values& column, int rows, int rank, int ranks, MPI_Comm comm) {
  Values all(rows * ranks);
  MPI_Status status;
  for (int peer = 0; peer < ranks; ++peer) {
    MPI_Sendrecv(column.data(), rows, MPI_DOUBLE, peer, 0, &all[peer * rows],
                 /*recvcount=*/1, MPI_DOUBLE, peer, 0, comm, &status);  // Here.
  }
  return all;
}
