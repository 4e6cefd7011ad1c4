#pragma once

#include <mpi.h>

#include <cstddef>
#include <vector>

#include "cyclic/mpi/large.hpp"
#include "cyclic/mpi/wait.hpp"

namespace cyclic::mpi::detail {

// Completes a probed message without storing it, so that its sender can finish. `comm` must return
// its errors, since this receive is truncated on purpose.
inline void discard_message(const MPI_Status& probed, MPI_Comm comm) noexcept {
  std::byte unused{};
  MPI_Recv(&unused, 0, MPI_BYTE, probed.MPI_SOURCE, probed.MPI_TAG, comm, MPI_STATUS_IGNORE);
}

// Messages under way on one communicator, with one tag. Between two ranks they match in order.
class Messages {
 public:
  Messages(MPI_Comm comm, int tag, std::size_t expected = 0) : comm_(comm), tag_(tag) {
    requests_.reserve(expected);
  }

  void send(const void* data, Index count, MPI_Datatype type, int to) {
    requests_.push_back(start_send(data, count, type, to, tag_, comm_));
  }
  void receive(void* data, Index count, MPI_Datatype type, int from) {
    requests_.push_back(start_receive(data, count, type, from, tag_, comm_));
  }
  void finish() { wait_all(requests_); }

 private:
  MPI_Comm comm_;
  int tag_;
  std::vector<MPI_Request> requests_;
};

}  // namespace cyclic::mpi::detail
