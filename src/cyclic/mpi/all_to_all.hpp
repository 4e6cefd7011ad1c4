#pragma once

#include <mpi.h>

#include <cstddef>
#include <memory>
#include <ranges>
#include <span>
#include <vector>

#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/comm.hpp"
#include "cyclic/mpi/private_comm.hpp"
#include "cyclic/mpi/serialise.hpp"

namespace cyclic::mpi {
namespace detail {

// The number of values for each rank. Throws unless the two arrays suit an all-to-all.
Index values_per_rank(std::span<const std::byte> outgoing, std::span<const std::byte> incoming,
                      Index value_size, MPI_Comm comm);

void all_to_all_bytes(const void* outgoing, void* incoming, Index bytes_per_rank, MPI_Comm comm);

// Waits for a rank's buffer of serialised values, whatever its size.
std::unique_ptr<std::byte[]> receive_serialised(int from, MPI_Comm comm);

// [serialised]
template <class T>
void all_to_all_serialised(std::span<const T> outgoing, std::span<T> incoming, Index n,
                           MPI_Comm comm) {
  const int me = rank(comm);
  const int ranks = size(comm);
  Messages long_runs(comm, known_sender_tag);
  Messages sends(comm, serialised_tag);
  std::vector<std::unique_ptr<std::byte[]>> buffers(ranks);
  // Each rank starts with the one after it, so that they do not all crowd rank 0.
  for (int step = 1; step < ranks; ++step) {
    const int to = (me + step) % ranks;
    const Index bytes = serialised_size(outgoing.subspan(to * n, n));
    buffers[to] = std::make_unique_for_overwrite<std::byte[]>(bytes);
    Writer writer{buffers[to].get(), to, &long_runs};
    detail::walk(writer, outgoing.subspan(to * n, n));
    sends.send(buffers[to].get(), bytes, MPI_BYTE, to);
  }
  detail::copy_values(outgoing.subspan(me * n, n), incoming.subspan(me * n, n));
  for (int step = 1; step < ranks; ++step) {
    const int from = (me + ranks - step) % ranks;
    const std::unique_ptr<std::byte[]> buffer = receive_serialised(from, comm);
    Reader reader{buffer.get(), from, &long_runs};
    detail::walk(reader, incoming.subspan(from * n, n));
  }
  sends.finish();
  long_runs.finish();
}
// [/serialised]

}  // namespace detail

/// Sends n values to each rank. `outgoing`, a vector or span, has n for rank 0, then n for rank 1,
/// and so on; `incoming` is as long, and gets n from rank 0, then n from rank 1. Strings and
/// vectors in `incoming` keep their storage, so a loop that reuses it soon allocates none for them.
///
/// Collective, on the private_comm(): one message to each other rank, and no exchange of sizes.
/// Bitwise values go straight from the array, by MPI's own all-to-all if may_block(), or if they
/// are few and the ranks many. Others are sized, then written once, except that a run of 32 KiB or
/// more is a message of its own.
///
/// Throws Error if the arrays overlap, differ in length or cannot be shared evenly: on every rank,
/// if all do alike. The checked mode also catches ranks that disagree on n.
template <std::ranges::contiguous_range Values>
  requires Serialisable<std::ranges::range_value_t<Values>>
void all_to_all(const Values& outgoing, std::span<std::ranges::range_value_t<Values>> incoming,
                MPI_Comm comm) {
  using T = std::ranges::range_value_t<Values>;
  const std::span<const T> values(outgoing);
  comm = private_comm(comm);
  const Index n =
      detail::values_per_rank(std::as_bytes(values), std::as_bytes(incoming), sizeof(T), comm);
  if constexpr (Bitwise<T>) {
    detail::all_to_all_bytes(values.data(), incoming.data(), n * sizeof(T), comm);
  } else {
    detail::all_to_all_serialised(values, incoming, n, comm);
  }
}

/// The same, into a new vector. Collective; throws as above, and on every rank if some rank cannot
/// allocate that vector.
template <std::ranges::contiguous_range Values>
  requires Serialisable<std::ranges::range_value_t<Values>>
std::vector<std::ranges::range_value_t<Values>> all_to_all(const Values& outgoing, MPI_Comm comm) {
  using T = std::ranges::range_value_t<Values>;
  std::vector<T> incoming;
  detail::allocate_together(private_comm(comm), std::ssize(outgoing), sizeof(T),
                            [&] { incoming.resize(std::size(outgoing)); });
  mpi::all_to_all(outgoing, incoming, comm);
  return incoming;
}

}  // namespace cyclic::mpi
