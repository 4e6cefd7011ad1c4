#pragma once

#include <mpi.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <random>
#include <span>

#include "cyclic/layout/error.hpp"
#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/reduce.hpp"

// The k-th smallest key, counted from 0, by random pivots. `less` is a strict weak order, as for
// std::sort. The generators have fixed seeds, so a run can be repeated exactly.
namespace cyclic::mpi {
namespace detail {

template <class Key>
Index count_nans(std::span<Key> keys) {
  if constexpr (std::is_floating_point_v<Key>) {
    return std::ranges::count_if(keys, [](Key key) { return std::isnan(key); });
  }
  return 0;
}

void require_selectable(Index k, Index count, Index nans);

// [split]
template <class Key>
struct Split {
  std::span<Key> below;
  std::span<Key> above;
};

// Keys that equal the pivot end in the middle and belong to neither side. However many there are,
// one round is rid of them all.
template <class Key, class Less>
Split<Key> split_around(std::span<Key> keys, const Key& pivot, Less less) {
  const auto equal =
      std::partition(keys.begin(), keys.end(), [&](const Key& key) { return less(key, pivot); });
  const auto above =
      std::partition(equal, keys.end(), [&](const Key& key) { return !less(pivot, key); });
  return {{keys.begin(), equal}, {above, keys.end()}};
}
// [/split]

template <class Key>
Key pick_one(std::span<Key> keys, std::mt19937_64& random) {
  return keys[std::uniform_int_distribution<std::size_t>(0, keys.size() - 1)(random)];
}

// [sample]
// How many keys some ranks have, and one of those keys, each as likely as any other.
template <class Key>
struct Sample {
  Index count = 0;
  double ticket = std::numeric_limits<double>::infinity();
  Key key{};

  Sample operator+(const Sample& other) const {
    const Sample& winner = other.ticket < ticket ? other : *this;
    return {count + other.count, winner.ticket, winner.key};
  }
};

// Of exponential tickets, each is the least with a chance in proportion to its rate.
template <class Key>
Sample<Key> sample_of(std::span<Key> keys, std::mt19937_64& random) {
  if (keys.empty()) return {};
  std::exponential_distribution<double> ticket(static_cast<double>(keys.size()));
  return {std::ssize(keys), ticket(random), pick_one(keys, random)};
}
// [/sample]

}  // namespace detail

// [local]
/// The key that sorting would put at `keys[k]`. It is moved there, with no greater key before it
/// and no smaller one after it.
///
/// Local. It takes expected linear time, however often keys repeat. Throws Error if there is no
/// such key, or a key is NaN.
template <class Key, class Less = std::less<>>
Key local_kth_smallest(std::span<Key> keys, Index k, Less less = {}) {
  detail::require_selectable(k, std::ssize(keys), detail::count_nans(keys));
  std::mt19937_64 random;
  while (true) {
    const Key pivot = detail::pick_one(keys, random);
    const auto [below, above] = detail::split_around(keys, pivot, less);
    const Index not_above = std::ssize(keys) - std::ssize(above);
    if (k < std::ssize(below)) {
      keys = below;
    } else if (k >= not_above) {
      keys = above;
      k -= not_above;
    } else {
      return keys[k];
    }
  }
}
// [/local]

/// The k-th smallest of all ranks' keys, on every rank. A rank may have any number of keys, or
/// none. They are reordered, but stay on their rank.
///
/// Collective: for n keys in all, an expected O(log n) all-reduces of two keys and 32 bytes, and
/// O(n) comparisons. Throws Error on every rank if there is no such key or a key is NaN, and in the
/// checked mode if the ranks disagree on `k`.
template <Reducible Key, class Less = std::less<>>
Key kth_smallest(std::span<Key> keys, Index k, MPI_Comm comm, Less less = {}) {
  require_same_mode(comm);
  if (checked()) require_same(concat("smallest key number ", k), comm);
  std::mt19937_64 random(rank(comm));
  const auto add_up = [comm](detail::Sample<Key> first, detail::Sample<Key> second) {
    std::array both{first, second};
    mpi::all_reduce(std::span(both), std::plus{}, comm);
    return both;
  };
  auto [pool, nans] = add_up(detail::sample_of(keys, random), {.count = detail::count_nans(keys)});
  detail::require_selectable(k, pool.count, nans.count);

  // [rounds]
  while (true) {
    const auto mine = detail::split_around(keys, pool.key, less);
    // One reduction counts both sides, and draws the next pivot from each.
    const auto [below, above] =
        add_up(detail::sample_of(mine.below, random), detail::sample_of(mine.above, random));
    const Index not_above = pool.count - above.count;
    if (below.count <= k && k < not_above) return pool.key;
    const bool goes_below = k < below.count;
    keys = goes_below ? mine.below : mine.above;
    pool = goes_below ? below : above;
    if (!goes_below) k -= not_above;
  }
  // [/rounds]
}

}  // namespace cyclic::mpi
