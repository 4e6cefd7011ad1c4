#include "cyclic/sparse/dist_sparse_matrix.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/exchange.hpp"
#include "cyclic/mpi/reduce.hpp"
#include "cyclic/sparse/numbering.hpp"

namespace cyclic {
namespace {

// Part k starts with the row of triplet number k * total / p, in the order of rows. The rows are
// found a byte at a time from the top, so nothing is sorted and nothing is as long as a column.
template <class T>
std::vector<Index> balanced_bounds(const std::vector<Triplet<T>>& triplets, Index height,
                                   const Grid& grid) {
  constexpr int digit_bits = 8;
  constexpr Index digits = Index{1} << digit_bits;
  const int parts = grid.size();
  const Index total =
      mpi::all_reduce<Index>(std::ssize(triplets), std::plus{}, grid.private_comm());
  if (total == 0) return DealtAxis(even_ranges(VC), height, grid.shape(), "row").axis().bounds;

  std::vector<Index> bounds(parts, 0);  // The digits that are known so far.
  std::vector<Index> to_skip(parts);    // Among the triplets whose rows start with those digits.
  for (int k = 0; k < parts; ++k) to_skip[k] = total / parts * k + total % parts * k / parts;
  int shift = 0;  // Of the last row's leading digit.
  while (((height - 1) >> shift) >= digits) shift += digit_bits;
  for (; shift >= 0; shift -= digit_bits) {
    const std::vector<Index> known = bounds;
    const auto first_with = [&](Index prefix) {
      return std::ranges::lower_bound(known, prefix) - known.begin();
    };
    std::vector<Index> counts(parts * digits);
    for (const Triplet<T>& triplet : triplets) {
      const Index leading = triplet.row >> shift;
      const Index k = first_with(leading / digits);
      if (k < parts && known[k] == leading / digits) ++counts[k * digits + leading % digits];
    }
    mpi::all_reduce(std::span(counts), std::plus{}, grid.private_comm());
    for (int k = 0; k < parts; ++k) {
      const Index* count = &counts[first_with(known[k]) * digits];
      for (bounds[k] *= digits; to_skip[k] >= *count; ++bounds[k]) to_skip[k] -= *count++;
    }
  }
  bounds.front() = 0;
  bounds.push_back(height);
  return bounds;
}

template <class T>
Layout choose_layout(const Grid& grid, Size size, const std::vector<Triplet<T>>& triplets,
                     Partition partition) {
  const char* name = partition == Partition::Tiles ? "tiles" : "block rows";
  const std::string arguments =
      concat("a ", size, " sparse matrix of ", sizeof(T), "-byte scalars in ", name);
  mpi::fail_together(grid.private_comm(), arguments, [&] {
    const Layout refuses_a_bad_size(grid.shape(), size);
    for (const auto& [row, col, value] : triplets) {
      require(0 <= row && row < size.rows && 0 <= col && col < size.cols, "the entry ",
              GlobalIndex{row, col}, " lies outside a ", size, " matrix");
    }
  });
  if (partition == Partition::Tiles)
    return {grid.shape(), size, {even_ranges(MC), even_ranges(MR)}};
  return {grid.shape(), size, {ranges(VC, balanced_bounds(triplets, size.rows, grid)), STAR}};
}

template <class T>
using TripletLists = std::vector<std::vector<Triplet<T>>>;  // One for each rank.

// Moves the triplets that other ranks hold out of `triplets`, into a list for each.
template <class T>
TripletLists<T> extract_remote_triplets(std::vector<Triplet<T>>& triplets, const Layout& layout,
                                        const Grid& grid) {
  TripletLists<T> lists(grid.size());
  std::size_t kept = 0;
  const int copies = layout.copy_count();
  for (const Triplet<T> triplet : triplets) {
    for (int copy = 0; copy < copies; ++copy) {
      const int owner = layout.owner({triplet.row, triplet.col}, copy);
      if (owner == grid.rank()) {
        triplets[kept++] = triplet;
      } else {
        lists[owner].push_back(triplet);
      }
    }
  }
  triplets.resize(kept);
  if (kept < triplets.capacity() / 2) triplets.shrink_to_fit();  // Before the other lists arrive.
  return lists;
}

}  // namespace

template <SparseScalar T>
std::vector<Triplet<T>> send_to_owners(std::vector<Triplet<T>> triplets, const Layout& layout,
                                       const Grid& grid) {
  MPI_Comm comm = grid.private_comm();
  TripletLists<T> lists;
  mpi::fail_together(comm, concat("entries for ", layout),
                     [&] { lists = extract_remote_triplets(triplets, layout, grid); });
  lists = mpi::exchange(lists, comm);
  mpi::fail_together(comm, [&] {
    std::size_t total = triplets.size();
    for (const auto& list : lists) total += list.size();
    triplets.reserve(total);
  });
  for (const auto& list : lists) triplets.insert(triplets.end(), list.begin(), list.end());
  return triplets;
}

template <SparseScalar T>
DistSparseMatrix<T>::DistSparseMatrix(const Grid& grid, Size size, std::vector<Triplet<T>> triplets,
                                      Partition partition)
    : grid_(grid), layout_(choose_layout(grid, size, triplets, partition)) {
  triplets = send_to_owners(std::move(triplets), layout_, grid);
  mpi::fail_together(grid.private_comm(), [&] {
    tile_ = std::make_shared<CompressedRows<T>>(compress(std::move(triplets)));
    columns_ = Numbering(tile_->cols).distinct();
  });
  nonzeros_ = mpi::all_reduce(tile_->nonzeros(), std::plus{}, grid.private_comm());
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define CYCLIC_COMPILE(T)                                                                 \
  template class DistSparseMatrix<T>;                                                     \
  template std::vector<Triplet<T>> send_to_owners(std::vector<Triplet<T>>, const Layout&, \
                                                  const Grid&);
// NOLINTEND(bugprone-macro-parentheses)
CYCLIC_FOR_SPARSE_SCALARS(CYCLIC_COMPILE)

}  // namespace cyclic
