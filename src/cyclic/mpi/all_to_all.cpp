#include "cyclic/mpi/all_to_all.hpp"

#include <cstring>
#include <functional>

#include "cyclic/layout/error.hpp"
#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/large.hpp"
#include "cyclic/mpi/mpi_error.hpp"
#include "cyclic/mpi/wait.hpp"

namespace cyclic::mpi::detail {

Index values_per_rank(std::span<const std::byte> outgoing, std::span<const std::byte> incoming,
                      Index value_size, MPI_Comm comm) {
  const Index sent = std::ssize(outgoing) / value_size;
  const Index room = std::ssize(incoming) / value_size;
  const std::less<> before;
  const bool overlap = before(outgoing.data(), incoming.data() + incoming.size()) &&
                       before(incoming.data(), outgoing.data() + outgoing.size());
  if (checked()) {
    require_same(concat("an all-to-all of ", sent, " values of ", value_size, " bytes into ", room,
                        overlap ? " in the same place" : ""),
                 comm);
  }
  const int ranks = size(comm);
  require(sent % ranks == 0, sent, " values cannot be shared evenly among ", ranks, " ranks");
  require(sent == room, "an all-to-all of ", sent, " values needs room for as many, not ", room);
  require(!overlap, "an all-to-all cannot receive into the values that it sends");
  return sent / ranks;
}

void all_to_all_bytes(const void* outgoing, void* incoming, Index bytes_per_rank, MPI_Comm comm) {
  if (bytes_per_rank == 0) return;
  const int me = rank(comm);
  const int ranks = size(comm);
  if (may_block() && bytes_per_rank * ranks <= int_limit()) {
    const auto count = static_cast<int>(bytes_per_rank);
    check_mpi(MPI_Alltoall(outgoing, count, MPI_BYTE, incoming, count, MPI_BYTE, comm));
    return;
  }
  // MPI can forward small shares in log p steps. Otherwise it sends a message to each rank, and
  // doing that here saves the schedule that a nonblocking collective builds at every call.
  if (ranks >= 8 && bytes_per_rank <= 256) {
    const auto count = static_cast<int>(bytes_per_rank);
    MPI_Request request = MPI_REQUEST_NULL;
    check_mpi(MPI_Ialltoall(outgoing, count, MPI_BYTE, incoming, count, MPI_BYTE, comm, &request));
    wait(request);
    return;
  }
  const auto* out = static_cast<const std::byte*>(outgoing);
  auto* in = static_cast<std::byte*>(incoming);
  Messages messages(comm, known_sender_tag, 2 * (ranks - 1));
  for (int step = 1; step < ranks; ++step) {
    const int from = (me + ranks - step) % ranks;
    const int to = (me + step) % ranks;
    messages.receive(in + from * bytes_per_rank, bytes_per_rank, MPI_BYTE, from);
    messages.send(out + to * bytes_per_rank, bytes_per_rank, MPI_BYTE, to);
  }
  std::memcpy(in + me * bytes_per_rank, out + me * bytes_per_rank, bytes_per_rank);
  messages.finish();
}

std::unique_ptr<std::byte[]> receive_serialised(int from, MPI_Comm comm) {
  MPI_Status status{};
  poll_until([&] {
    int found = 0;
    check_mpi(MPI_Iprobe(from, serialised_tag, comm, &found, &status));
    return found != 0;
  });
  const Index bytes = count_of(status, MPI_BYTE);
  auto buffer = std::make_unique_for_overwrite<std::byte[]>(bytes);
  receive(buffer.get(), bytes, MPI_BYTE, from, serialised_tag, comm);
  return buffer;
}

}  // namespace cyclic::mpi::detail
