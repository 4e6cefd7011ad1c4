#include "task.hpp"

Values share(const Values& column, int rows, int rank, int ranks, MPI_Comm comm) {
  Values all(rows * ranks);
  const int count = rows * sizeof(double);  // Here.
  MPI_Allgather(column.data(), count, MPI_DOUBLE, all.data(), count, MPI_DOUBLE, comm);
  return all;
}
