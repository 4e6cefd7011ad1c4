#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cyclic/mpi/grid.hpp"
#include "cyclic/mpi/signed_messages.hpp"
#include "cyclic/sparse/scratch_panel.hpp"

namespace cyclic::detail {

// Rows of dense panels under way between ranks. Within a node they are picked straight into the
// slots of a channel, and copied or added straight from them. Otherwise each call is one message.
// Between two finish(), a rank sends to a peer at most once, and receives from it at most once.
// Where there is a list of rows, an empty one means all that the panel has.
template <SparseScalar T>
class RowTraffic {
 public:
  // Its rows carry the signature of the grid's current call. `grid` and `buffers` must outlive it;
  // the latter may be kept from one call to the next.
  RowTraffic(const Grid& grid, std::vector<PackBuffer>& buffers)
      : channels_(&grid.channels()),
        signature_(grid.get_monitor().get_signature()),
        buffers_(&buffers),
        messages_(grid.private_comm(), signature_) {}

  void send(int to, Panel<const T> panel, std::span<const Index> rows = {});
  void receive(int from, Panel<T> panel);
  void receive_and_add(int from, Panel<T> panel, std::span<const Index> rows = {});
  // Waits until all have gone and come. Nothing is added before this call, but until it the
  // caller must not change rows that it sends, or use rows that it receives.
  void finish();

 private:
  template <class Element>
  struct Stream {
    Panel<Element> panel;
    std::span<const Index> rows;
    Index count;
    std::optional<mpi::Channel> channel;
    bool adds = false;
    Panel<T> buffer{};  // For a message that cannot use the panel itself.
    Index done = 0;
  };

  template <class Element>
  Stream<Element> open(int peer, Panel<Element> panel, std::span<const Index> rows, bool adds);
  void start_receiving(int from, Panel<T> panel, std::span<const Index> rows, bool adds);

  const mpi::Channels* channels_;
  Fingerprint signature_;
  std::vector<Stream<const T>> outgoing_;
  std::vector<Stream<T>> incoming_;
  std::vector<PackBuffer>* buffers_;  // One for each message.
  mpi::detail::SignedMessages messages_;
};

}  // namespace cyclic::detail
