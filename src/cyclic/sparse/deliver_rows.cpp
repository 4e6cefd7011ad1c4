#include "cyclic/sparse/deliver_rows.hpp"

#include <algorithm>

#include "cyclic/mpi/all_to_all.hpp"
#include "cyclic/mpi/datatype.hpp"
#include "cyclic/mpi/signed_messages.hpp"

namespace cyclic::detail {
namespace {

template <class T>
using Parcels = std::vector<CompressedRows<T>>;  // One for each rank.

// The slab that starts `skipped` rows into `range`. It may be empty.
Holding slab_of(const Holding& range, Index skipped, Index slab) {
  const Index first = std::min(range.begin + skipped, range.end);
  return {first, first + std::min(slab, range.end - first)};
}

// Shares out the tile's `rows` among their owners, but for those that are `left_in_tile`.
template <class T>
void pack(const CompressedRows<T>& tile, const Holding& rows, const Holding& left_in_tile,
          const DealtAxis& dense, const std::vector<int>& rank_of_part, Parcels<T>& parcels) {
  for (CompressedRows<T>& parcel : parcels) parcel.clear();
  const auto pack_range = [&](Index first, Index end) {
    for (Index r = tile.rows_below(first), last = tile.rows_below(end); r < last; ++r) {
      parcels[rank_of_part[dense.part_of(tile.rows[r])]].append(tile.rows[r], tile, r);
    }
  };
  pack_range(rows.begin, std::min(rows.end, left_in_tile.begin));
  pack_range(std::max(rows.begin, left_in_tile.end), rows.end);
}

// Calls `visit(data, count, type)` for each array of a parcel. The first start is always 0.
template <class T, class Visit>
void for_each_array(CompressedRows<T>& parcel, Visit visit) {
  if (parcel.rows.empty()) return;
  visit(parcel.rows.data(), std::ssize(parcel.rows), mpi::datatype_of<Index>());
  visit(parcel.starts.data() + 1, std::ssize(parcel.rows), mpi::datatype_of<Index>());
  visit(parcel.cols.data(), parcel.nonzeros(), mpi::datatype_of<Index>());
  visit(parcel.values.data(), parcel.nonzeros(), mpi::datatype_of<T>());
}

template <class T>
void exchange(Parcels<T>& outgoing, Parcels<T>& incoming, const Grid& grid) {
  // An empty parcel takes no message, so the signature must come with the counts.
  const Fingerprint signature = grid.get_monitor().get_signature();
  std::vector<ParcelHeader> headers;
  for (const CompressedRows<T>& parcel : outgoing) {
    headers.push_back({std::ssize(parcel.rows), parcel.nonzeros(), signature});
  }
  headers = mpi::all_to_all(headers, grid.private_comm());
  for (const ParcelHeader& header : headers) {
    if (header.signature != signature) mpi::detail::throw_disagreement();
  }

  mpi::detail::SignedMessages messages(grid.private_comm(), signature);
  for (int peer = 0; peer < grid.size(); ++peer) {
    if (peer == grid.rank()) continue;
    CompressedRows<T>& parcel = incoming[peer];
    parcel.rows.resize(headers[peer].row_count);
    parcel.starts.resize(headers[peer].row_count + 1);
    parcel.cols.resize(headers[peer].nonzero_count);
    parcel.values.resize(headers[peer].nonzero_count);
    for_each_array(parcel, [&](auto... array) { messages.receive(array..., peer); });
    for_each_array(outgoing[peer], [&](auto... array) { messages.send(array..., peer); });
  }
  messages.finish();
  std::swap(outgoing[grid.rank()], incoming[grid.rank()]);
}

}  // namespace

Index tallest_tile(const Layout& tiles) {
  Index tallest = 0;
  for (int part = 0; part < tiles.rows().parts(); ++part) {
    tallest = std::max(tallest, tiles.rows().holding(part).size());
  }
  return tallest;
}

template <SparseScalar T>
void deliver_rows(const DistSparseMatrix<T>& a, const Layout& dense, Index slab,
                  const UseSlab<T>& use) {
  const Grid& grid = a.grid();
  const DealtAxis& tile_rows = a.layout().rows();
  std::vector<int> rank_of_part(grid.size());
  std::vector<std::vector<int>> senders(tile_rows.parts());
  for (int rank = 0; rank < grid.size(); ++rank) {
    rank_of_part[dense.piece_of(rank)->row_part] = rank;
    senders[a.layout().piece_of(rank)->row_part].push_back(rank);
  }
  const Holding mine = dense.held_rows(grid.rank());
  const bool in_a_range = mine.period == 1;  // Then my own rows need not even be copied.

  Parcels<T> outgoing(grid.size());
  Parcels<T> incoming(grid.size());
  std::vector<Piece<T>> pieces;
  for (Index round = 0, rounds = ceil_div(tallest_tile(a.layout()), slab); round < rounds;
       ++round) {
    pack(a.local(), slab_of(a.layout().held_rows(grid.rank()), round * slab, slab),
         in_a_range ? mine : Holding{}, dense.rows(), rank_of_part, outgoing);
    exchange(outgoing, incoming, grid);
    for (int part = 0; part < tile_rows.parts(); ++part) {
      pieces.clear();
      for (const int sender : senders[part]) {
        CompressedRows<T>& parcel = incoming[sender];
        if (!in_a_range) {
          for (Index& row : parcel.rows) row = mine.count_below(row);
        }
        if (!parcel.rows.empty()) pieces.push_back({&parcel, in_a_range ? mine.begin : 0});
        if (in_a_range && sender == grid.rank()) pieces.push_back({&a.local(), mine.begin});
      }
      const Holding rows = slab_of(tile_rows.holding(part), round * slab, slab);
      use(mine.count_below(rows.begin), mine.count_below(rows.end), pieces);
    }
  }
}

#define CYCLIC_COMPILE(T) \
  template void deliver_rows(const DistSparseMatrix<T>&, const Layout&, Index, const UseSlab<T>&);
CYCLIC_FOR_SPARSE_SCALARS(CYCLIC_COMPILE)

}  // namespace cyclic::detail
