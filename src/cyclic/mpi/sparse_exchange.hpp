#pragma once

#include <mpi.h>

#include <cstddef>
#include <functional>
#include <map>
#include <span>
#include <vector>

#include "cyclic/mpi/serialise.hpp"

namespace cyclic::mpi {

/// How a rank finds out that the last message for it has come.
enum class Discovery {
  Nbx,            ///< Synchronous sends, then a nonblocking barrier. Nothing is as long as p.
  ReduceScatter,  ///< A reduction of p numbers from each rank counts the messages first.
};

namespace detail {

struct Parcel {
  int to;
  std::span<const std::byte> bytes;
};

// Gives the place for the bytes that have come from a rank.
using MakeRoom = std::function<void*(int from, Index bytes)>;

void deliver_parcels(std::span<const Parcel> parcels, const MakeRoom& make_room, Index value_size,
                     Discovery discovery, MPI_Comm comm);

}  // namespace detail

/// Sends each list to the rank that is its key, and returns the lists that came here, by sender.
/// No rank needs to know who will write to it. An empty list is delivered like any other, and calls
/// may follow each other without a pause.
///
/// Collective, on the private_comm(): one message for each list, straight from and into the
/// vectors, and the one collective of `discovery`. If any rank has a key that is no rank, all throw
/// Error. So they do in the checked mode if they disagree on `discovery` or the size of `T`.
/// Where a rank might get 8 MiB, one more small reduction makes all throw if it lacks the memory.
template <Bitwise T>
std::map<int, std::vector<T>> sparse_exchange(const std::map<int, std::vector<T>>& outgoing,
                                              MPI_Comm comm, Discovery discovery = Discovery::Nbx) {
  std::vector<detail::Parcel> parcels;
  parcels.reserve(outgoing.size());
  for (const auto& [to, list] : outgoing) parcels.push_back({to, std::as_bytes(std::span(list))});
  std::map<int, std::vector<T>> incoming;
  const auto make_room = [&](int from, Index bytes) {
    std::vector<T>& list = incoming[from];
    list.resize(ceil_div(bytes, sizeof(T)));
    return list.data();
  };
  detail::deliver_parcels(parcels, make_room, sizeof(T), discovery, comm);
  return incoming;
}

}  // namespace cyclic::mpi
