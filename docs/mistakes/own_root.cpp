#include "task.hpp"

Values share(const Values& column, int rows, int rank, int ranks, MPI_Comm comm) {
  Values all(rows * ranks);
  std::ranges::copy(column, &all[rank * rows]);
  MPI_Bcast(&all[rank * rows], rows, MPI_DOUBLE, rank, comm);  // Here.
  return all;
}
