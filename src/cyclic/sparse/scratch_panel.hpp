#pragma once

#include <memory>

#include "cyclic/dense/block_copy.hpp"
#include "cyclic/sparse/panel.hpp"

namespace cyclic::detail {

// Room for a panel with no gaps. It is left unset, and lasts until `memory` is used again.
template <class T>
Panel<T> scratch_panel(PackBuffer& memory, Index first, Index end, Index width) {
  constexpr std::size_t line = 64;  // A row that starts with a cache line fills the fewest.
  const std::size_t bytes = (end - first) * width * sizeof(T);
  std::size_t room = bytes + line;
  void* start = memory.reserve(static_cast<Index>(room));
  return {static_cast<T*>(std::align(line, bytes, start, room)), first, end, width, width};
}

}  // namespace cyclic::detail
