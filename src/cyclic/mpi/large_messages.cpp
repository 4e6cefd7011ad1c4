#include "cyclic/mpi/extent.hpp"
#include "cyclic/mpi/large.hpp"
#include "cyclic/mpi/mpi_error.hpp"
#include "cyclic/mpi/wait.hpp"

namespace cyclic::mpi {

// [start-send]
MPI_Request start_send(const void* data, Index count, MPI_Datatype type, int to, int tag,
                       MPI_Comm comm) {
  MPI_Request request = MPI_REQUEST_NULL;
#if MPI_VERSION >= 4
  if (0 <= count && count <= count_limit()) {
    check_mpi(MPI_Isend_c(data, count, type, to, tag, comm, &request));
    return request;
  }
#endif
  const IntCount items(count, type);
  check_mpi(MPI_Isend(data, items.count(), items.type(), to, tag, comm, &request));
  return request;
}
// [/start-send]

MPI_Request start_receive(void* data, Index count, MPI_Datatype type, int from, int tag,
                          MPI_Comm comm) {
  MPI_Request request = MPI_REQUEST_NULL;
#if MPI_VERSION >= 4
  if (0 <= count && count <= count_limit()) {
    check_mpi(MPI_Irecv_c(data, count, type, from, tag, comm, &request));
    return request;
  }
#endif
  const IntCount items(count, type);
  check_mpi(MPI_Irecv(data, items.count(), items.type(), from, tag, comm, &request));
  return request;
}

void send(const void* data, Index count, MPI_Datatype type, int to, int tag, MPI_Comm comm) {
  if (may_block() && 0 <= count && count <= detail::int_limit()) {
    check_mpi(MPI_Send(data, static_cast<int>(count), type, to, tag, comm));
    return;
  }
  MPI_Request request = start_send(data, count, type, to, tag, comm);
  wait(request);
}

MPI_Status receive(void* data, Index count, MPI_Datatype type, int from, int tag, MPI_Comm comm) {
  MPI_Status status{};
  if (may_block() && 0 <= count && count <= detail::int_limit()) {
    check_mpi(MPI_Recv(data, static_cast<int>(count), type, from, tag, comm, &status));
    return status;
  }
  MPI_Request request = start_receive(data, count, type, from, tag, comm);
  poll_until([&] {
    int done = 0;
    check_mpi(MPI_Test(&request, &done, &status));
    return done != 0;
  });
  return status;
}

Index count_of(const MPI_Status& status, MPI_Datatype type) {
  // MPI 3 has no 64-bit count of items, only of built-in values, so count bytes.
  MPI_Count bytes = 0;
  check_mpi(MPI_Get_elements_x(&status, MPI_BYTE, &bytes));
  return bytes == 0 ? 0 : bytes / size_of(type);
}

}  // namespace cyclic::mpi
