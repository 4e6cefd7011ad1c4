#include "cyclic/mpi/typed_copy.hpp"

#include <cstdint>
#include <cstring>
#include <mutex>

#include "cyclic/layout/error.hpp"
#include "cyclic/mpi/comm.hpp"
#include "cyclic/mpi/extent.hpp"
#include "cyclic/mpi/large_count.hpp"
#include "cyclic/mpi/mpi_error.hpp"

namespace cyclic::mpi {

TypedBuffer::TypedBuffer(Index count, MPI_Datatype type) : extent_(extent_of(type)) {
  const ByteRange span = span_of(count, type);
  first_byte_ = span.begin - mod<Index>(span.begin, alignof(std::max_align_t));
  storage_.resize(span.end - first_byte_);
}

void* TypedBuffer::data(Index item) {
  // As integers, because C++ forbids pointer arithmetic that leaves an array.
  const auto storage = reinterpret_cast<std::intptr_t>(storage_.data());
  return reinterpret_cast<void*>(storage - first_byte_ + item * extent_);
}

void typed_copy(const void* from, Index from_count, MPI_Datatype from_type, void* to,
                Index to_count, MPI_Datatype to_type) {
  const IntCount source(from_count, from_type);
  const IntCount target(to_count, to_type);
  const Index bytes = from_count * size_of(from_type);
  require(bytes == to_count * size_of(to_type), "cannot copy ", bytes, " bytes of data into ",
          to_count * size_of(to_type));
  if (bytes == 0) return;
  // Some built-in pairs, such as MPI_SHORT_INT, have gaps.
  if (from_type == to_type && is_built_in(to_type) && size_of(to_type) == extent_of(to_type)) {
    std::memcpy(to, from, bytes);
    return;
  }
  // On MPI_COMM_SELF, a receive that the caller has posted could take the message.
  static const Comm alone = detail::duplicate_for_library(MPI_COMM_SELF);
  static std::mutex one_thread_at_a_time;
  const std::scoped_lock lock(one_thread_at_a_time);
  check_mpi(MPI_Sendrecv(from, source.count(), source.type(), 0, 0, to, target.count(),
                         target.type(), 0, 0, alone.get(), MPI_STATUS_IGNORE));
}

}  // namespace cyclic::mpi
