#include "task.hpp"

Values share(const Values& column, int rows, int rank, int ranks, MPI_Comm comm) {
  Values all(rows * ranks);
  MPI_Status status;
  std::ranges::copy(column, &all[rank * rows]);
  for (int root = 0; root < ranks; ++root) {
    if (rank == root) {
      MPI_Bcast(&all[root * rows], rows, MPI_DOUBLE, root, comm);
    } else {
      MPI_Recv(&all[root * rows], rows, MPI_DOUBLE, root, 0, comm, &status);  // Here.
    }
  }
  return all;
}
