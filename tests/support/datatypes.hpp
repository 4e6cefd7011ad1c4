#pragma once

#include <numeric>
#include <vector>

#include "cyclic/mpi/large_count.hpp"

namespace cyclic::test {

/// Sets the count limit for as long as it lives.
class CountLimit {
 public:
  explicit CountLimit(Index limit) { mpi::set_count_limit(limit); }
  CountLimit(const CountLimit&) = delete;
  CountLimit& operator=(const CountLimit&) = delete;
  ~CountLimit() { mpi::set_count_limit(mpi::native_count_limit); }
};

/// 0, 1, 2 and so on.
inline std::vector<int> counting(Index length) {
  std::vector<int> values(length);
  std::ranges::iota(values, 0);
  return values;
}

/// What MPI itself puts into a message, as values of `T`.
template <class T>
std::vector<T> packed(const void* data, int count, MPI_Datatype type) {
  int size = 0;
  MPI_Type_size(type, &size);
  std::vector<T> values(count * size / sizeof(T));
  int position = 0;
  if (!values.empty())
    MPI_Pack(data, count, type, values.data(), count * size, &position, MPI_COMM_SELF);
  return values;
}

}  // namespace cyclic::test
