#include "cyclic/mpi/reduce.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <string>

#include "cyclic/layout/error.hpp"
#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/wait.hpp"

namespace cyclic::mpi::detail {
namespace {

// A predefined operation works only on predefined types, so a long array cannot pass as a few items
// of a large type. It goes in pieces, which also bounds the scratch memory that MPI takes.
constexpr Index piece_bytes = Index{64} << 20;

Index items_in_piece(const Operands& all) {
  return std::max<Index>(1, piece_bytes / all.item_size);
}

Operands part_of(const Operands& all, Index first, Index count) {
  void* data = static_cast<std::byte*>(all.data) + first * all.item_size;
  return {data, count, all.item_size, all.type, all.op};
}

// Makes call(data, count) for each piece.
template <class Call>
void in_pieces(const Operands& all, Call call) {
  for (Index first = 0; first < all.count; first += items_in_piece(all)) {
    const Operands piece = part_of(all, first, std::min(items_in_piece(all), all.count - first));
    call(piece.data, static_cast<int>(piece.count));
  }
}

void require_agreement(const std::string& call, const Operands& all, MPI_Comm comm) {
  require_same(concat(call, " of ", all.count, " items of ", all.item_size, " bytes"), comm);
}

void reduce_in_pieces(const Operands& all, int root, MPI_Comm comm) {
  const bool is_root = rank(comm) == root;
  in_pieces(all, [&](void* data, int count) {
    complete(MPI_Reduce, MPI_Ireduce, is_root ? MPI_IN_PLACE : data, is_root ? data : nullptr,
             count, all.type, all.op, root, comm);
  });
}

void require_blocks(const Operands& all, std::span<const Index> counts, MPI_Comm comm) {
  require_same_mode(comm);
  if (checked()) {
    std::string call = "a reduce-scatter into blocks";
    for (const Index count : counts) call += concat(' ', count);
    require_agreement(call, all, comm);
  }
  require(std::ssize(counts) == size(comm), "a reduce-scatter on ", size(comm),
          " ranks needs as many counts, but has ", counts.size());
  Index total = 0;
  for (const Index count : counts) {
    require(0 <= count && count <= all.count, "a block of ", count, " items cannot be cut from ",
            all.count);
    total += count;
  }
  require(total == all.count, "the blocks of a reduce-scatter have ", total,
          " items in all, but there are ", all.count, " values");
}

template <class Real>
void canonicalize_nans_of_type(const Operands& all) {
  if (all.type != datatype_of<Real>() && all.type != datatype_of<std::complex<Real>>()) return;
  const std::span values(static_cast<Real*>(all.data), all.count * all.item_size / sizeof(Real));
  // Two passes, because the first has no branch and no store, and so is vectorized.
  Index nan_count = 0;
  for (const Real value : values) nan_count += std::isnan(value) ? 1 : 0;
  if (nan_count == 0) return;
  std::ranges::replace_if(
      values, [](Real value) { return std::isnan(value); }, std::numeric_limits<Real>::quiet_NaN());
}

// The sum of two NaNs has the sign and payload of its first operand, and ranks order the operands
// differently.
void canonicalize_nans(const Operands& all) {
  canonicalize_nans_of_type<float>(all);
  canonicalize_nans_of_type<double>(all);
  canonicalize_nans_of_type<long double>(all);
}

}  // namespace

void all_reduce(const Operands& all, MPI_Comm comm) {
  require_same_mode(comm);
  if (checked()) require_agreement("an all-reduce", all, comm);
  in_pieces(all, [&](void* data, int count) {
    complete(MPI_Allreduce, MPI_Iallreduce, MPI_IN_PLACE, data, count, all.type, all.op, comm);
  });
  canonicalize_nans(all);
}

void reduce(const Operands& all, int root, MPI_Comm comm) {
  require_same_mode(comm);
  if (checked()) require_agreement(concat("a reduction to rank ", root), all, comm);
  require(0 <= root && root < size(comm), "root ", root, " is out of range: there are ", size(comm),
          " ranks");
  reduce_in_pieces(all, root, comm);
}

void inclusive_scan(const Operands& all, MPI_Comm comm) {
  require_same_mode(comm);
  if (checked()) require_agreement("an inclusive scan", all, comm);
  in_pieces(all, [&](void* data, int count) {
    complete(MPI_Scan, MPI_Iscan, MPI_IN_PLACE, data, count, all.type, all.op, comm);
  });
}

void exclusive_scan(const Operands& all, MPI_Comm comm) {
  require_same_mode(comm);
  if (checked()) require_agreement("an exclusive scan", all, comm);
  in_pieces(all, [&](void* data, int count) {
    complete(MPI_Exscan, MPI_Iexscan, MPI_IN_PLACE, data, count, all.type, all.op, comm);
  });
}

Index reduce_scatter(const Operands& all, std::span<const Index> counts, MPI_Comm comm) {
  require_blocks(all, counts, comm);
  if (all.count <= items_in_piece(all)) {
    const std::vector<int> small_counts(counts.begin(), counts.end());
    in_pieces(all, [&](void* data, int /*count*/) {
      complete(MPI_Reduce_scatter, MPI_Ireduce_scatter, MPI_IN_PLACE, data, small_counts.data(),
               all.type, all.op, comm);
    });
    return 0;
  }
  Index mine = 0;
  Index first = 0;
  for (int root = 0; root < size(comm); first += counts[root++]) {
    if (root == rank(comm)) mine = first;
    reduce_in_pieces(part_of(all, first, counts[root]), root, comm);
  }
  return mine;
}

}  // namespace cyclic::mpi::detail
