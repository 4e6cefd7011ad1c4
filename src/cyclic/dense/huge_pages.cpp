#include "cyclic/dense/huge_pages.hpp"

#include <sys/mman.h>

#include <memory>

namespace cyclic {

void prefer_huge_pages([[maybe_unused]] void* data, [[maybe_unused]] Index bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  auto room = static_cast<std::size_t>(bytes);
  if (room < 2 * huge_page) return;
  std::align(huge_page, huge_page, data, room);
  madvise(data, room / huge_page * huge_page, MADV_HUGEPAGE);
#endif
}

}  // namespace cyclic
