#include "cyclic/sparse/row_traffic.hpp"

#include <algorithm>

#include "cyclic/mpi/datatype.hpp"

namespace cyclic::detail {
namespace {

// A parcel is some of a stream's rows with no gaps, numbered by their places in the stream.
template <class T>
void pack(const auto& stream, Panel<T> parcel) {
  if (stream.rows.empty()) {
    return update_panel(stream.panel.numbered_from(0).rows(parcel.first, parcel.end), T{0}, parcel);
  }
  pick_rows(stream.panel, stream.rows.subspan(parcel.first, parcel.end - parcel.first), parcel);
}

template <class T>
void unpack(Panel<const T> parcel, const auto& stream) {
  if (stream.rows.empty()) {
    return update_panel(parcel, stream.adds ? T{1} : T{0}, stream.panel.numbered_from(0));
  }
  add_to_rows(parcel, stream.rows.subspan(parcel.first, parcel.end - parcel.first), stream.panel);
}

// As many of the stream's next rows as fit into a slot.
template <class T>
Panel<T> next_parcel(auto& stream, std::byte* slot) {
  const Index width = stream.panel.width;
  const Index first = stream.done;
  const Index room = stream.channel->slot_bytes() / Index{sizeof(T)} / width;
  stream.done = std::min(first + room, stream.count);
  return {reinterpret_cast<T*>(slot), first, stream.done, width, width};
}

// Each of these two returns whether there was a slot's worth left to move.
template <class T>
bool fill_slot(auto& stream) {
  if (!stream.channel || stream.done == stream.count) return false;
  std::byte* slot = stream.channel->empty_slot();
  pack(stream, next_parcel<T>(stream, slot));
  stream.channel->send(slot);
  return true;
}

template <class T>
bool drain_slot(auto& stream) {
  if (!stream.channel || stream.done == stream.count) return false;
  std::byte* slot = stream.channel->full_slot();
  unpack<T>(next_parcel<T>(stream, slot), stream);
  stream.channel->release(slot);
  return true;
}

}  // namespace

template <SparseScalar T>
template <class Element>
auto RowTraffic<T>::open(int peer, Panel<Element> panel, std::span<const Index> rows, bool adds)
    -> Stream<Element> {
  const Index count = rows.empty() ? panel.end - panel.first : std::ssize(rows);
  Stream<Element> stream{panel, rows, count, channels_->with(peer, signature_), adds};
  if (stream.channel && stream.channel->slot_bytes() >= panel.width * Index{sizeof(T)}) {
    return stream;
  }
  stream.channel.reset();
  if (buffers_->size() == messages_.size()) buffers_->emplace_back();
  if (adds || !rows.empty() || !panel.gapless()) {
    stream.buffer = scratch_panel<T>((*buffers_)[messages_.size()], 0, count, panel.width);
  }
  return stream;
}

template <SparseScalar T>
void RowTraffic<T>::send(int to, Panel<const T> panel, std::span<const Index> rows) {
  if (panel.first == panel.end) return;
  Stream<const T>& stream = outgoing_.emplace_back(open(to, panel, rows, false));
  if (fill_slot<T>(stream)) return;
  if (stream.buffer.data != nullptr) {
    pack(stream, stream.buffer);
    panel = stream.buffer;
  }
  messages_.send(panel.data, stream.count * panel.width, mpi::datatype_of<T>(), to);
}

template <SparseScalar T>
void RowTraffic<T>::start_receiving(int from, Panel<T> panel, std::span<const Index> rows,
                                    bool adds) {
  if (panel.first == panel.end) return;
  const Stream<T>& stream = incoming_.emplace_back(open(from, panel, rows, adds));
  if (stream.channel) return;
  if (stream.buffer.data != nullptr) panel = stream.buffer;
  messages_.receive(panel.data, stream.count * panel.width, mpi::datatype_of<T>(), from);
}

template <SparseScalar T>
void RowTraffic<T>::receive(int from, Panel<T> panel) {
  start_receiving(from, panel, {}, false);
}

template <SparseScalar T>
void RowTraffic<T>::receive_and_add(int from, Panel<T> panel, std::span<const Index> rows) {
  start_receiving(from, panel, rows, true);
}

template <SparseScalar T>
void RowTraffic<T>::finish() {
  // A channel's slots serve both directions, so sending and receiving must alternate.
  for (bool moved = true; moved;) {
    moved = false;
    for (Stream<T>& stream : incoming_) moved |= drain_slot<T>(stream);
    for (Stream<const T>& stream : outgoing_) moved |= fill_slot<T>(stream);
  }
  messages_.finish();
  for (const Stream<T>& stream : incoming_) {
    if (stream.buffer.data != nullptr) unpack<T>(stream.buffer, stream);
  }
  outgoing_.clear();
  incoming_.clear();
}

#define CYCLIC_COMPILE(T) template class RowTraffic<T>;
CYCLIC_FOR_SPARSE_SCALARS(CYCLIC_COMPILE)

}  // namespace cyclic::detail
