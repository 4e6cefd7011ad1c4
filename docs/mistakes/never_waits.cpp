#include "task.hpp"

Values share(const Values& column, int rows, int rank, int ranks, MPI_Comm comm) {
  Values all(rows * ranks);
  MPI_Status status;
  for (int peer = 0; peer < ranks; ++peer) {
    MPI_Request request;
    MPI_Isend(column.data(), rows, MPI_DOUBLE, peer, 0, comm, &request);  // Here.
    MPI_Recv(&all[peer * rows], rows, MPI_DOUBLE, peer, 0, comm, &status);
  }
  return all;
}
