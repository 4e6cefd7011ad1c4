#pragma once

#include <cstdint>

#include "cyclic/layout/layout.hpp"

// Hashes that let two ranks compare their arguments without sending them.
namespace cyclic::detail {

using Fingerprint = std::uint64_t;

// SplitMix64's finalizer: a bijection in which every input bit affects every output bit.
constexpr std::uint64_t mix_bits(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

// The hash of a sequence of integers, enumerators and other fingerprints.
template <class... Values>
constexpr Fingerprint hash_values(Values... values) {
  Fingerprint hash = 0;
  ((hash = mix_bits(hash + 0x9E3779B97F4A7C15 + static_cast<std::uint64_t>(values))), ...);
  return hash;
}

// Equal layouts have equal hashes on every rank. O(1), or O(p) with ranges.
Fingerprint hash_layout(const Layout& layout);

}  // namespace cyclic::detail
