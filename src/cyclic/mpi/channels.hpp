#pragma once

#include <mpi.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "cyclic/layout/index.hpp"

// All that the library does with the memory that the ranks of one node share.
namespace cyclic::mpi {

/// The caller's end of a link to another rank of its node: two slots, in memory that both have
/// mapped. One rank writes straight into a slot and the other reads straight from it, where a
/// message would be copied in and out. What is sent arrives in order.
///
/// Only these two ranks take part, and while one waits, MPI makes progress. The slots serve both
/// directions, so ranks that send to each other must receive between one send and the next.
/// A wait throws Error if the other rank turns out to be in a call with other arguments.
class Channel {
 public:
  /// The bytes that a slot holds.
  [[nodiscard]] Index slot_bytes() const { return slot_bytes_; }

  /// Waits for an empty slot, and takes it.
  [[nodiscard]] std::byte* empty_slot() const;
  /// Hands that slot to the other rank. Does not wait.
  void send(const std::byte* slot) const;
  /// Waits for the next slot that the other rank has sent, and takes it.
  [[nodiscard]] std::byte* full_slot() const;
  /// Marks that slot as empty. Does not wait.
  void release(const std::byte* slot) const;

 private:
  friend class Channels;
  struct Header;
  struct CallStatus;

  Channel() = default;
  template <class Attempt>
  std::byte* wait_for(Attempt attempt) const;
  [[nodiscard]] bool peer_is_in_another_call() const;
  [[nodiscard]] std::uint64_t& get_signature(const std::byte* slot) const;
  [[nodiscard]] std::byte* take(Index label) const;
  void relabel(const std::byte* slot, Index label) const;

  Header* header_ = nullptr;
  std::byte* slots_ = nullptr;
  Index slot_bytes_ = 0;
  int me_ = 0;  // 0 on the lower rank, 1 on the higher.
  MPI_Comm comm_ = MPI_COMM_NULL;
  std::uint64_t signature_ = 0;
  const CallStatus* own_status_ = nullptr;
  const CallStatus* peer_status_ = nullptr;
};

/// A Channel between any two ranks of a communicator that are on the same node.
///
/// They take at most 2 MiB a rank, and always leave half of `/dev/shm` free. Slots hold 256 KiB, or
/// less where that does not fit. A node gets none if slots of 4 KiB do not fit, or if it has no
/// `/dev/shm`. Nor does a rank whose environment has `CYCLIC_SHARED_MEMORY=0`. The two ranks of a
/// pair always agree on whether they have a channel.
class Channels {
 public:
  /// None at all. Local.
  Channels() = default;
  /// Collective. `comm` must outlive the last use of a channel. Destruction is local, and needs no
  /// MPI.
  explicit Channels(MPI_Comm comm);

  /// The channel between the caller and `peer`, if there is one. It sends its slots with
  /// `signature`, and accepts only slots that have it. Local.
  [[nodiscard]] std::optional<Channel> with(int peer, std::uint64_t signature = 0) const;

  /// Shows the node's other ranks which collective call the caller has begun. Local, O(1).
  /// @param call_number counts the calls, from 1.
  /// @param signature the hash of that number and of the call's arguments.
  void publish_call(std::uint64_t call_number, std::uint64_t signature) const;

 private:
  [[nodiscard]] Index get_node_rank(int peer) const;
  [[nodiscard]] Channel::CallStatus* get_status(Index node_rank) const;

  MPI_Comm comm_ = MPI_COMM_NULL;
  Index node_rank_ = 0;
  std::vector<int> neighbours_;  // The node's ranks in rising order, or none.
  Index slot_bytes_ = 0;
  std::shared_ptr<std::byte> memory_;
};

namespace detail {
// Whether the caller's environment allows channels.
bool is_shared_memory_enabled();
}  // namespace detail

}  // namespace cyclic::mpi
