#include "cyclic/dense/run_pipelined.hpp"

#include <algorithm>
#include <optional>

#include "cyclic/mpi/comm.hpp"
#include "cyclic/mpi/signed_messages.hpp"

namespace cyclic {
namespace {

using mpi::detail::SignedMessages;

constexpr Index kibibyte = 1024;

// Both ends of a transfer must cut it alike, so this uses only what every rank knows.
Index message_bytes(int ranks) {
  return std::clamp(8 * kibibyte * kibibyte / ranks, 4 * kibibyte, 256 * kibibyte);
}

// A transfer cut into tiles: as many whole columns as fit, or else pieces of several columns. A
// piece of just one would use only one element of each cache line of a row-major matrix.
class Tiling {
 public:
  Tiling(const Transfer& transfer, Index most_bytes, Index element_size) : whole_(transfer.size()) {
    const Index most_elements = std::max<Index>(1, most_bytes / element_size);
    const Index fewest_cols = std::min<Index>({8, whole_.cols, most_elements});
    tile_.rows = ceil_div(whole_.rows, ceil_div(whole_.rows, most_elements / fewest_cols));
    tile_.cols = std::min(whole_.cols, most_elements / tile_.rows);
  }

  [[nodiscard]] Index largest() const { return tile_.elements(); }
  [[nodiscard]] Index count() const { return per_column() * ceil_div(whole_.cols, tile_.cols); }
  [[nodiscard]] Tile tile(Index number) const {
    const Index row = number % per_column() * tile_.rows;
    const Index col = number / per_column() * tile_.cols;
    return {row,
            col,
            {std::min(tile_.rows, whole_.rows - row), std::min(tile_.cols, whole_.cols - col)}};
  }

 private:
  [[nodiscard]] Index per_column() const { return ceil_div(whole_.rows, tile_.rows); }

  Size whole_;
  Size tile_;
};

// One transfer under way. Its tiles pass through the channel if it has one, or else the buffer.
struct Stream {
  const Transfer* transfer;
  Tiling tiling;
  std::optional<mpi::Channel> channel;
  std::byte* buffer = nullptr;
};

struct Streams {
  std::vector<Stream> incoming, outgoing;
  std::optional<Tiling> kept;
};

Streams open_streams(const Plan& plan, Index element_size, MPI_Comm comm,
                     const mpi::Channels& channels, std::uint64_t signature, PackBuffer& memory) {
  const Index message = message_bytes(mpi::size(comm));
  Index smallest = message;
  Index buffer_bytes = 0;
  const auto open = [&](const Transfer& transfer) {
    std::optional<mpi::Channel> channel = channels.with(transfer.peer, signature);
    if (channel && channel->slot_bytes() < element_size) channel.reset();
    const Index bytes = channel ? channel->slot_bytes() : message;
    smallest = std::min(smallest, bytes);
    const Tiling tiling(transfer, bytes, element_size);
    if (!channel) buffer_bytes += tiling.largest() * element_size;
    return Stream{&transfer, tiling, channel};
  };
  Streams streams;
  streams.incoming.reserve(plan.receives.size());
  streams.outgoing.reserve(plan.sends.size());
  for (const Transfer& in : plan.receives) streams.incoming.push_back(open(in));
  for (const Transfer& out : plan.sends) streams.outgoing.push_back(open(out));
  // What is kept shares cache lines with what travels, so it should keep in step.
  if (plan.kept) streams.kept.emplace(*plan.kept, smallest, element_size);

  std::byte* next = buffer_bytes > 0 ? memory.reserve(buffer_bytes) : nullptr;
  for (std::vector<Stream>* side : {&streams.incoming, &streams.outgoing}) {
    for (Stream& stream : *side) {
      if (stream.channel) continue;
      stream.buffer = next;
      next += stream.tiling.largest() * element_size;
    }
  }
  return streams;
}

int bytes_of(Tile tile, Index element_size) {
  return static_cast<int>(tile.size.elements() * element_size);
}

// A tile that has no gaps where it lies goes past the buffer, in all three steps.
void start_receive(const Stream& stream, Index round, RawTarget target, SignedMessages& messages) {
  if (stream.channel) return;
  const Tile tile = stream.tiling.tile(round);
  std::byte* place = in_place(*stream.transfer, tile, target);
  messages.receive(place != nullptr ? place : stream.buffer, bytes_of(tile, target.element_size),
                   MPI_BYTE, stream.transfer->peer);
}

// [send-tile]
void pack_and_send(const Stream& stream, Index round, RawSource source, SignedMessages& messages) {
  const Tile tile = stream.tiling.tile(round);
  if (stream.channel) {
    std::byte* slot = stream.channel->empty_slot();
    pack(*stream.transfer, tile, source, slot);
    stream.channel->send(slot);
    return;
  }
  const std::byte* place = in_place(*stream.transfer, tile, source);
  if (place == nullptr) pack(*stream.transfer, tile, source, stream.buffer);
  messages.send(place != nullptr ? place : stream.buffer, bytes_of(tile, source.element_size),
                MPI_BYTE, stream.transfer->peer);
}
// [/send-tile]

// Where two cores share no cache, a slot that the receiver has written to is quicker to fill again
// than one that it has only read. A receiver with nothing else to do writes a byte of each line.
void touch(std::byte* slot, int bytes) {
  for (int offset = 0; offset < bytes; offset += 64) slot[offset] = std::byte{0};
}

void unpack_received(const Stream& stream, Index round, RawTarget target, bool only_receiving) {
  const Tile tile = stream.tiling.tile(round);
  if (stream.channel) {
    std::byte* slot = stream.channel->full_slot();
    unpack(*stream.transfer, tile, slot, target);
    if (only_receiving) touch(slot, bytes_of(tile, target.element_size));
    stream.channel->release(slot);
    return;
  }
  if (in_place(*stream.transfer, tile, target) != nullptr) return;
  unpack(*stream.transfer, tile, stream.buffer, target);
}

}  // namespace

// [pipelined]
void run_pipelined(const Plan& plan, RawSource source, RawTarget target, MPI_Comm comm,
                   PackBuffer& memory, const mpi::Channels& channels, std::uint64_t signature) {
  auto [incoming, outgoing, kept] =
      open_streams(plan, source.element_size, comm, channels, signature, memory);
  const Index kept_tiles = kept ? kept->count() : 0;
  const bool only_receiving = outgoing.empty() && !kept;

  SignedMessages messages(comm, signature);
  for (Index round = 0; !incoming.empty() || !outgoing.empty() || round < kept_tiles; ++round) {
    for (const Stream& in : incoming) start_receive(in, round, target, messages);
    for (const Stream& out : outgoing) pack_and_send(out, round, source, messages);
    if (round < kept_tiles) copy_directly(*plan.kept, kept->tile(round), source, target);
    messages.finish();
    for (const Stream& in : incoming) unpack_received(in, round, target, only_receiving);

    const auto finished = [round](const Stream& stream) {
      return stream.tiling.count() == round + 1;
    };
    std::erase_if(incoming, finished);
    std::erase_if(outgoing, finished);
  }
}
// [/pipelined]

}  // namespace cyclic
