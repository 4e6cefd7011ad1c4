#pragma once

#include <mpi.h>

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "cyclic/layout/error.hpp"
#include "cyclic/mpi/private_comm.hpp"
#include "cyclic/mpi/serialise.hpp"

namespace cyclic::mpi {
namespace detail {

// Finds out how many bytes each rank has for the caller, and passes those sizes to `allocate`.
// Throws unless there is a list for each rank.
void allocate_incoming(std::span<const std::span<const std::byte>> outgoing, Index value_size,
                       MPI_Comm comm, const std::function<void(std::span<const Index>)>& allocate);

// Moves each list of bytes into the one of the same size that its receiver has for it.
void exchange_bytes(std::span<const std::span<const std::byte>> outgoing,
                    std::span<const std::span<std::byte>> incoming, MPI_Comm comm);

}  // namespace detail

/// Sends the values of `outgoing[k]`, however many, to rank k, and returns what each rank sent
/// here. Use it when many ranks have something for many others, and sparse_exchange() when few do.
/// For lists of strings and the like, all_to_all() takes the same arguments.
///
/// Collective, on the private_comm(): an all-to-all of sizes, then one all_to_all_v(), in which an
/// empty list takes no bytes. A list of 32 KiB or more is a message of its own, straight from and
/// into its vector, and the caller's own is only copied. Throws Error unless there is a list for
/// each rank: on every rank if all give as many lists, or in the checked mode. Also throws on
/// every rank if some rank has no memory for its lists; where one might get 8 MiB, that takes one
/// small reduction.
template <Bitwise T>
std::vector<std::vector<T>> exchange(const std::vector<std::vector<T>>& outgoing, MPI_Comm comm) {
  comm = private_comm(comm);
  std::vector<std::span<const std::byte>> sent;
  for (const std::vector<T>& list : outgoing) sent.push_back(std::as_bytes(std::span(list)));
  std::vector<std::vector<T>> incoming;
  incoming.reserve(outgoing.size());
  std::vector<std::span<std::byte>> room;
  detail::allocate_incoming(sent, sizeof(T), comm, [&](std::span<const Index> sizes) {
    for (const Index bytes : sizes) {
      room.push_back(std::as_writable_bytes(std::span(incoming.emplace_back(bytes / sizeof(T)))));
    }
  });
  detail::exchange_bytes(sent, room, comm);
  return incoming;
}

}  // namespace cyclic::mpi
