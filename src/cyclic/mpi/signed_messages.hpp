#pragma once

#include <mpi.h>

#include <cstdint>
#include <vector>

#include "cyclic/layout/index.hpp"

// The messages on a grid's private communicator. call_monitor.hpp explains their signatures.
namespace cyclic::mpi::detail {

// Throws the Error that says that the ranks disagree on the arguments of a call.
[[noreturn]] void throw_disagreement();

// Tells every other rank of `comm` that the caller has left the current call. Does not wait.
void send_abort_messages(MPI_Comm comm);

// Throws Error if such a message has arrived. It also lets MPI make progress.
void require_no_abort_message(MPI_Comm comm);

// Receives and drops every message that has arrived on `comm`.
void discard_unmatched_messages(MPI_Comm comm) noexcept;

// Pending messages whose tag is derived from a signature. Between two ranks they match in order.
// The communicator must return its errors, and the buffers must outlive this object.
class SignedMessages {
 public:
  SignedMessages(MPI_Comm comm, std::uint64_t signature) : comm_(comm), signature_(signature) {}
  SignedMessages(const SignedMessages&) = delete;
  SignedMessages& operator=(const SignedMessages&) = delete;
  ~SignedMessages() { cancel(); }

  void send(const void* data, Index count, MPI_Datatype type, int destination);
  void receive(void* data, Index count, MPI_Datatype type, int source);

  // Waits for all pending messages. Throws Error if one arrives with another signature, or if
  // another rank aborts the call.
  void finish();

  // The number of messages that were started since the last finish().
  [[nodiscard]] std::size_t size() const { return requests_.size(); }

 private:
  bool test_request(std::size_t index);
  void cancel() noexcept;
  [[nodiscard]] int get_tag() const;

  MPI_Comm comm_;
  std::uint64_t signature_;
  std::vector<MPI_Request> requests_;
  std::vector<bool> is_receive_;
};

}  // namespace cyclic::mpi::detail
