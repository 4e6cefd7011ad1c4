#include "cyclic/mpi/signed_messages.hpp"

#include <chrono>

#include "cyclic/layout/error.hpp"
#include "cyclic/mpi/comm.hpp"
#include "cyclic/mpi/messages.hpp"
#include "cyclic/mpi/mpi_error.hpp"
#include "cyclic/mpi/wait.hpp"

namespace cyclic::mpi::detail {
namespace {

constexpr int abort_tag = 0;

// The standard promises only 2^15 - 1. MPICH and Open MPI give at least 2^23 - 1.
int get_max_tag() {
  static const int max_tag = [] {
    int* value = nullptr;
    int found = 0;
    check_mpi(MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_TAG_UB, static_cast<void*>(&value), &found));
    return found != 0 ? *value : 32767;
  }();
  return max_tag;
}

// A message that was packed for other layouts may be longer than the receive allows.
void check_completion(int code) {
  if (code == MPI_SUCCESS) return;
  int error_class = MPI_SUCCESS;
  MPI_Error_class(code, &error_class);
  if (error_class == MPI_ERR_TRUNCATE) throw_disagreement();
  check_mpi(code);
}

}  // namespace

void throw_disagreement() {
  throw Error(
      "a collective call was aborted: the ranks disagree on a layout or another argument, or one "
      "of them failed. Run with CYCLIC_CHECKED=1 to see the arguments that differ");
}

void send_abort_messages(MPI_Comm comm) {
  for (int peer = 0; peer < size(comm); ++peer) {
    if (peer == rank(comm)) continue;
    MPI_Request request = start_send(nullptr, 0, MPI_BYTE, peer, abort_tag, comm);
    check_mpi(MPI_Request_free(&request));
  }
}

void require_no_abort_message(MPI_Comm comm) {
  int found = 0;
  check_mpi(MPI_Iprobe(MPI_ANY_SOURCE, abort_tag, comm, &found, MPI_STATUS_IGNORE));
  if (found != 0) throw_disagreement();
}

void discard_unmatched_messages(MPI_Comm comm) noexcept {
  while (true) {
    int found = 0;
    MPI_Status status{};
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, comm, &found, &status);
    if (found == 0) return;
    discard_message(status, comm);
  }
}

int SignedMessages::get_tag() const {
  return abort_tag + 1 + static_cast<int>(signature_ % static_cast<unsigned>(get_max_tag()));
}

void SignedMessages::send(const void* data, Index count, MPI_Datatype type, int destination) {
  is_receive_.push_back(false);
  requests_.push_back(MPI_REQUEST_NULL);
  requests_.back() = start_send(data, count, type, destination, get_tag(), comm_);
}

// A receive for the expected tag alone would wait for ever where the sender disagrees.
void SignedMessages::receive(void* data, Index count, MPI_Datatype type, int source) {
  is_receive_.push_back(true);
  requests_.push_back(MPI_REQUEST_NULL);
  requests_.back() = start_receive(data, count, type, source, MPI_ANY_TAG, comm_);
}

// One request at a time: MPICH reports an error of MPI_Testall to the handler of MPI_COMM_WORLD.
bool SignedMessages::test_request(std::size_t index) {
  if (requests_[index] == MPI_REQUEST_NULL) return true;
  int is_complete = 0;
  MPI_Status status{};
  check_completion(MPI_Test(&requests_[index], &is_complete, &status));
  if (is_complete != 0 && is_receive_[index] && status.MPI_TAG != get_tag()) throw_disagreement();
  return is_complete != 0;
}

void SignedMessages::finish() {
  for (std::size_t index = 0; index < size(); ++index) {
    if (test_request(index)) continue;
    unsigned poll_count = 0;
    poll_until([&] {
      // This request may never complete, and only another message would reveal that.
      if (++poll_count % 1024 == 0) {
        for (std::size_t later = index + 1; later < size(); ++later) test_request(later);
        require_no_abort_message(comm_);
      }
      return test_request(index);
    });
  }
  requests_.clear();
  is_receive_.clear();
}

// Requests are pending only while an exception unwinds the stack, which will free their buffers.
void SignedMessages::cancel() noexcept {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::seconds timeout(5);
  for (std::size_t k = 0; k < requests_.size(); ++k) {
    if (is_receive_[k] && requests_[k] != MPI_REQUEST_NULL) MPI_Cancel(&requests_[k]);
  }
  if (requests_.empty()) return;
  const Clock::time_point deadline = Clock::now() + timeout;
  for (MPI_Request& request : requests_) {
    poll_until([&] {
      int is_complete = 0;
      if (MPI_Test(&request, &is_complete, MPI_STATUS_IGNORE) != MPI_SUCCESS) return true;
      // A send cannot be cancelled, and its receiver must never read a freed buffer. An exception
      // that leaves this noexcept function ends the program, and its text is printed.
      if (is_complete == 0 && Clock::now() > deadline) throw_disagreement();
      return is_complete != 0;
    });
  }
}

}  // namespace cyclic::mpi::detail
