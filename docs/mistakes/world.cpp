#include "task.hpp"

Values share(const Values& column, int rows, int rank, int ranks, MPI_Comm comm) {
  Values all(rows * ranks);
  MPI_Allgather(column.data(), rows, MPI_DOUBLE, all.data(), rows, MPI_DOUBLE,
                MPI_COMM_WORLD);  // Here.
  return all;
}
