#include "cyclic/mpi/large_count.hpp"

#include <algorithm>
#include <array>
#include <atomic>

#include "cyclic/layout/error.hpp"
#include "cyclic/mpi/extent.hpp"
#include "cyclic/mpi/mpi_error.hpp"

namespace cyclic::mpi {
namespace {

constexpr Index largest_int = std::numeric_limits<int>::max();

std::atomic<Index> current_limit = native_count_limit;

// [chunks]
// `count` items that start at byte `offset`: as many whole chunks as fit, then the remainder.
Datatype chunks_and_remainder(Index count, MPI_Datatype item, Index offset) {
  const Index chunk_length = std::min(count_limit(), Index{1} << 30);
  const Index chunks = count / chunk_length;
  const Index remainder = count % chunk_length;
  require(chunks <= largest_int, count, " items are too many for one datatype");

  MPI_Datatype made = MPI_DATATYPE_NULL;
  check_mpi(MPI_Type_contiguous(static_cast<int>(chunk_length), item, &made));
  // The resizing changes nothing unless the items run backwards.
  const Datatype chunk = resized_type(Datatype(made).get(), 0, chunk_length * extent_of(item));

  const std::array lengths{static_cast<int>(chunks), static_cast<int>(remainder)};
  const std::array<MPI_Aint, 2> starts{offset, offset + (count - remainder) * extent_of(item)};
  const std::array types{chunk.get(), item};
  check_mpi(MPI_Type_create_struct(2, lengths.data(), starts.data(), types.data(), &made));
  return commit(made);
}
// [/chunks]

}  // namespace

Index count_limit() { return current_limit.load(std::memory_order_relaxed); }

void set_count_limit(Index limit) {
  require(limit == native_count_limit || (1 <= limit && limit <= largest_int),
          "the count limit must lie between 1 and ", largest_int, ", but it is ", limit);
  current_limit = limit;
}

Index detail::int_limit() { return std::min(count_limit(), largest_int); }

Datatype contiguous_type(Index count, MPI_Datatype item) {
  const TypeBounds bounds = bounds_of(item);
  static_cast<void>(bounds.span(count));  // Throws for a count that no buffer could have.
  if (count <= detail::int_limit() && bounds.extent >= 0) {
    MPI_Datatype made = MPI_DATATYPE_NULL;
    check_mpi(MPI_Type_contiguous(static_cast<int>(count), item, &made));
    return commit(made);
  }
  return resized_type(chunks_and_remainder(count, item, 0).get(), bounds.lower_bound,
                      count * bounds.extent);
}

IntCount::IntCount(Index count, MPI_Datatype item, Index offset) : type_(item) {
  if (count == 0 || (0 < count && count <= detail::int_limit() && offset == 0)) {
    count_ = static_cast<int>(count);
    return;
  }
  static_cast<void>(span_of(count, item));  // Throws for a count that no buffer could have.
  type_ = folded_.emplace(chunks_and_remainder(count, item, offset)).get();
}

}  // namespace cyclic::mpi
