#include "cyclic/mpi/exchange.hpp"

#include <algorithm>

#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/all_to_all.hpp"
#include "cyclic/mpi/comm.hpp"
#include "cyclic/mpi/large.hpp"

namespace cyclic::mpi::detail {
namespace {

// One side of the all-to-all-v: a buffer with a part for each short list of another rank.
struct Staged {
  template <class Byte>
  Staged(std::span<const std::span<Byte>> lists, int me)
      : sizes(lists.size()), starts(lists.size()) {
    Index total = 0;
    for (int peer = 0; peer < std::ssize(lists); ++peer) {
      if (peer != me && std::ssize(lists[peer]) < long_run) sizes[peer] = std::ssize(lists[peer]);
      starts[peer] = total;
      total += sizes[peer];
    }
    buffer = std::make_unique_for_overwrite<std::byte[]>(total);
  }

  std::vector<Index> sizes;
  std::vector<Index> starts;
  std::unique_ptr<std::byte[]> buffer;
};

}  // namespace

void allocate_incoming(std::span<const std::span<const std::byte>> outgoing, Index value_size,
                       MPI_Comm comm, const std::function<void(std::span<const Index>)>& allocate) {
  if (checked()) {
    require_same(concat(outgoing.size(), " lists of ", value_size, "-byte values"), comm);
  }
  require(std::ssize(outgoing) == size(comm), "an exchange among ", size(comm),
          " ranks needs a list for each, but there are ", outgoing.size());
  // A rank that has a long list complements all of its sizes, so every rank learns that it has one.
  const bool has_long_list = std::ranges::any_of(
      outgoing, [&](auto list) { return std::ssize(list) >= large_allocation_bytes / size(comm); });
  std::vector<Index> send_sizes;
  for (const std::span<const std::byte> list : outgoing) {
    send_sizes.push_back(has_long_list ? ~std::ssize(list) : std::ssize(list));
  }
  std::vector<Index> receive_sizes(send_sizes.size());
  all_to_all_bytes(send_sizes.data(), receive_sizes.data(), sizeof(Index), comm);
  const bool may_be_large = std::ranges::min(receive_sizes) < 0;
  for (Index& bytes : receive_sizes) bytes = bytes < 0 ? ~bytes : bytes;
  allocate_together(comm, may_be_large ? large_allocation_bytes : 0, 1,
                    [&] { allocate(receive_sizes); });
}

void exchange_bytes(std::span<const std::span<const std::byte>> outgoing,
                    std::span<const std::span<std::byte>> incoming, MPI_Comm comm) {
  const int me = rank(comm);
  const Staged out(outgoing, me);
  const Staged in(incoming, me);
  Messages long_lists(comm, known_sender_tag);
  for (int peer = 0; peer < size(comm); ++peer) {
    if (peer == me) continue;
    const Index coming = std::ssize(incoming[peer]);
    const Index going = std::ssize(outgoing[peer]);
    if (coming >= long_run) long_lists.receive(incoming[peer].data(), coming, MPI_BYTE, peer);
    if (going >= long_run) long_lists.send(outgoing[peer].data(), going, MPI_BYTE, peer);
    std::copy_n(outgoing[peer].data(), out.sizes[peer], out.buffer.get() + out.starts[peer]);
  }
  all_to_all_v(out.buffer.get(), {out.sizes, out.starts}, in.buffer.get(), {in.sizes, in.starts},
               MPI_BYTE, comm);
  for (int peer = 0; peer < size(comm); ++peer) {
    std::copy_n(in.buffer.get() + in.starts[peer], in.sizes[peer], incoming[peer].data());
  }
  std::ranges::copy(outgoing[me], incoming[me].begin());
  long_lists.finish();
}

}  // namespace cyclic::mpi::detail
