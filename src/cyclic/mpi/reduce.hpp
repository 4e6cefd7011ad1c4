#pragma once

#include <mpi.h>

#include <optional>
#include <ranges>
#include <span>
#include <vector>

#include "cyclic/layout/index.hpp"
#include "cyclic/mpi/comm.hpp"
#include "cyclic/mpi/datatype.hpp"
#include "cyclic/mpi/operation.hpp"

// Reductions with C++ functors: all_reduce(x, std::plus{}, comm). Each takes one value, or works in
// place on a span of any length, item by item. In the checked mode they throw Error on every rank
// if the ranks disagree on a length, an item's size or a root.
namespace cyclic::mpi {

/// A value that can be reduced. A span is not one, though its bytes could be copied.
template <class T>
concept Reducible = std::is_trivially_copyable_v<T> && std::default_initializable<T> &&
                    !std::ranges::borrowed_range<T>;

namespace detail {

// An array to reduce in place, with its types erased.
struct Operands {
  void* data;
  Index count;
  Index item_size;
  MPI_Datatype type;
  MPI_Op op;
};

template <class Combine, class T, std::size_t N>
Operands operands(std::span<T, N> values) {
  static_assert(!std::is_const_v<T>, "a span is reduced in place");
  require_running();
  return {values.data(), std::ssize(values), sizeof(T), datatype_of<T>(),
          operation_of<T, Combine>()};
}

void all_reduce(const Operands& all, MPI_Comm comm);
void reduce(const Operands& all, int root, MPI_Comm comm);
void inclusive_scan(const Operands& all, MPI_Comm comm);
void exclusive_scan(const Operands& all, MPI_Comm comm);
// Returns the item at which the caller's block of the result starts.
Index reduce_scatter(const Operands& all, std::span<const Index> counts, MPI_Comm comm);

}  // namespace detail

/// Replaces each value by its combination over all ranks, in rank order. Every NaN in a real or
/// complex result is the same quiet NaN, so that the ranks agree on its bits too. Collective: one
/// `MPI_Allreduce` for each 64 MiB.
template <Reducible T, std::size_t N, Combines<T> Combine>
void all_reduce(std::span<T, N> values, Combine /*combine*/, MPI_Comm comm) {
  detail::all_reduce(detail::operands<Combine>(values), comm);
}

/// All ranks' values combined in rank order, on every rank. Collective.
template <Reducible T, Combines<T> Combine>
[[nodiscard]] T all_reduce(T value, Combine combine, MPI_Comm comm) {
  mpi::all_reduce(std::span(&value, 1), combine, comm);
  return value;
}

/// Like all_reduce(), but only the values of `root` change. Collective: one `MPI_Reduce` for each
/// 64 MiB. Throws Error on every rank if `comm` has no such rank.
template <Reducible T, std::size_t N, Combines<T> Combine>
void reduce(std::span<T, N> values, Combine /*combine*/, int root, MPI_Comm comm) {
  detail::reduce(detail::operands<Combine>(values), root, comm);
}

/// All ranks' values combined on `root`, and nothing on the others. Collective; throws as above.
template <Reducible T, Combines<T> Combine>
std::optional<T> reduce(T value, Combine combine, int root, MPI_Comm comm) {
  mpi::reduce(std::span(&value, 1), combine, root, comm);
  return rank(comm) == root ? std::optional<T>(value) : std::nullopt;
}

/// Combines `values` over all ranks, and gives rank k only the k-th block, of `counts[k]` items.
/// Returns the caller's block, which lies somewhere in `values`; the rest of them are spoiled.
///
/// Collective: one `MPI_Reduce_scatter`, or above 64 MiB a reduce() to each rank. Throws Error on
/// every rank unless there is a count for each rank, and they add up to the number of values.
template <Reducible T, std::size_t N, Combines<T> Combine>
std::span<T> reduce_scatter(std::span<T, N> values, std::span<const Index> counts,
                            Combine /*combine*/, MPI_Comm comm) {
  const Index first = detail::reduce_scatter(detail::operands<Combine>(values), counts, comm);
  return values.subspan(first, counts[rank(comm)]);
}

/// Every rank has one value for each rank; returns the combination of those meant for the caller.
/// Collective. Throws Error on every rank unless there are as many values as ranks.
template <Reducible T, Combines<T> Combine>
[[nodiscard]] T reduce_scatter(std::vector<T> for_each_rank, Combine combine, MPI_Comm comm) {
  const std::vector<Index> ones(size(comm), 1);
  return mpi::reduce_scatter(std::span(for_each_rank), ones, combine, comm).front();
}

/// Replaces each value by its combination over the ranks up to and including the caller.
/// Collective: one `MPI_Scan` for each 64 MiB.
template <Reducible T, std::size_t N, Combines<T> Combine>
void inclusive_scan(std::span<T, N> values, Combine /*combine*/, MPI_Comm comm) {
  detail::inclusive_scan(detail::operands<Combine>(values), comm);
}

/// The values of the ranks up to and including the caller, combined. Collective.
template <Reducible T, Combines<T> Combine>
[[nodiscard]] T inclusive_scan(T value, Combine combine, MPI_Comm comm) {
  mpi::inclusive_scan(std::span(&value, 1), combine, comm);
  return value;
}

/// Replaces each value by `initial` combined with those of the ranks below the caller, so that rank
/// 0 gets `initial`, where MPI leaves it undefined. Collective: one `MPI_Exscan` for each 64 MiB.
template <Reducible T, std::size_t N, Combines<T> Combine>
void exclusive_scan(std::span<T, N> values, const std::type_identity_t<T> initial, Combine combine,
                    MPI_Comm comm) {
  detail::exclusive_scan(detail::operands<Combine>(values), comm);
  const bool lowest = rank(comm) == 0;
  for (T& value : values) value = lowest ? initial : static_cast<T>(combine(initial, value));
}

/// `initial` combined with the values of the ranks below the caller. With counts, 0 and
/// `std::plus`, that is where the caller's items start. Collective.
template <Reducible T, Combines<T> Combine>
[[nodiscard]] T exclusive_scan(T value, const std::type_identity_t<T> initial, Combine combine,
                               MPI_Comm comm) {
  mpi::exclusive_scan(std::span(&value, 1), initial, combine, comm);
  return value;
}

/// The value of the lowest rank that has one, on every rank: a broadcast whose root nobody needs to
/// know. Collective: one all_reduce().
template <Reducible T>
std::optional<T> first_valid(const std::optional<T>& value, MPI_Comm comm) {
  return mpi::all_reduce(value, FirstValid{}, comm);
}

}  // namespace cyclic::mpi
