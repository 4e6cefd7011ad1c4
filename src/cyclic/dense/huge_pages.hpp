#pragma once

#include "cyclic/layout/index.hpp"

namespace cyclic {

/// Asks Linux to back a large array, which nobody has written yet, with huge pages. The first write
/// to a page is a fault, and one page of 2 MiB costs far less than 512 of 4 KiB. Only a hint; it
/// does nothing below 4 MiB, or on other systems. Local.
void prefer_huge_pages(void* data, Index bytes);

}  // namespace cyclic
