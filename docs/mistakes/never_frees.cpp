#include "task.hpp"

Values share(const Values& column, int rows, int rank, int ranks, MPI_Comm comm) {
  Values all(rows * ranks);
  MPI_Datatype one_column;
  MPI_Type_contiguous(rows, MPI_DOUBLE, &one_column);  // Here.
  MPI_Type_commit(&one_column);
  MPI_Allgather(column.data(), 1, one_column, all.data(), 1, one_column, comm);
  return all;
}
