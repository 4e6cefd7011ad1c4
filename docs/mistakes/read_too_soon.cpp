#include "task.hpp"

Values share(const Values& column, int rows, int rank, int ranks, MPI_Comm comm) {
  Values all(rows * ranks);
  MPI_Status status;
  Values inbox(rows * ranks);
  MPI_Request request;
  MPI_Iallgather(column.data(), rows, MPI_DOUBLE, inbox.data(), rows, MPI_DOUBLE, comm, &request);
  all = inbox;  // Here.
  MPI_Wait(&request, &status);
  return all;
}
