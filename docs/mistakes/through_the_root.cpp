#include "task.hpp"

Values share(const Values& column, int rows, int rank, int ranks, MPI_Comm comm) {
  Values all(rows * ranks);
  MPI_Gather(column.data(), rows, MPI_DOUBLE, all.data(), rows, MPI_DOUBLE, 0, comm);
  MPI_Bcast(all.data(), rows * ranks, MPI_DOUBLE, 0, comm);  // Here.
  return all;
}
