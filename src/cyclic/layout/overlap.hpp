#pragma once

#include <algorithm>
#include <vector>

#include "cyclic/layout/holding.hpp"

namespace cyclic {

// [overlap]
/// Indices that are neighbours both in the sender's local matrix and in the receiver's. Where one
/// long block meets many short ones, a single entry stands for many evenly spaced runs.
struct Run {
  Index from = 0;         ///< The sender's local index of the first.
  Index to = 0;           ///< The receiver's local index of the first.
  Index length = 0;       ///< How many.
  Index repeats = 1;      ///< How many such runs there are.
  Index from_stride = 0;  ///< From one repeat to the next, in the sender's local indices.
  Index to_stride = 0;    ///< The same in the receiver's.
  Index offset = 0;       ///< How many shared indices of the period come before this entry.
};

/// The indices that two holdings share. Both holdings repeat, so this does too: it is the runs of
/// one period, shifted again and again by the two steps until `count` indices are covered.
/// Between element-cyclic holdings there is a single run, of length 1.
struct Overlap {
  std::vector<Run> runs;  ///< One period, in rising order.
  Index from_step = 0;    ///< How far the sender's local index moves in a period.
  Index to_step = 0;      ///< How far the receiver's moves.
  Index per_period = 0;   ///< The lengths of the runs, added up.
  Index count = 0;        ///< How many indices are shared in all.
};
// [/overlap]

/// One rank's half of an Overlap, for code that serves sender and receiver alike.
struct End {
  Index Run::* start;     ///< Which of a run's two local indices.
  Index Run::* stride;    ///< Which of a run's two strides.
  Index Overlap::* step;  ///< Which of the two steps.
};
/// The sender's half.
inline constexpr End sending_end{&Run::from, &Run::from_stride, &Overlap::from_step};
/// The receiver's half.
inline constexpr End receiving_end{&Run::to, &Run::to_stride, &Overlap::to_step};

/// What `from` and `to` share. Local. Its time and size follow the number of times that the longer
/// period fits into the common one. That is at most the shorter period, however long the axis is.
/// @throws Error if that number is above 2^20, which takes an axis of more than 2^40 indices.
Overlap overlap(const Holding& from, const Holding& to);

namespace detail {

// Visits the indices [first, last) of `run`, which repeats: the end of one repeat, then whole
// repeats, then the start of another.
template <class Visit>
void visit_clipped_repeats(const Run& run, Index first, Index last, Visit& visit) {
  while (first < last) {
    const Index repeat = first / run.length;
    const Index skip = first % run.length;
    const Index length = std::min(run.length - skip, last - first);
    const Index repeats = length == run.length ? (last - first) / length : 1;
    visit(Run{run.from + repeat * run.from_stride + skip, run.to + repeat * run.to_stride + skip,
              length, repeats, run.from_stride, run.to_stride});
    first += repeats * length;
  }
}

}  // namespace detail

/// Calls `visit(Run)` for the shared indices numbered `first` up to `last`, in order. A visited run
/// may have several repeats. Local: one binary search, and O(1) for each call of `visit`.
template <class Visit>
void for_each_repeated_run(const Overlap& shared, Index first, Index last, Visit visit) {
  if (first >= last) return;
  Index period = first / shared.per_period;
  auto run = std::ranges::upper_bound(shared.runs, first % shared.per_period, {}, &Run::offset) - 1;
  for (Index number = period * shared.per_period + run->offset; number < last;) {
    const Index skip = std::max<Index>(first - number, 0);
    const Index stop = std::min(last - number, run->length * run->repeats);
    const Index from = run->from + period * shared.from_step;
    const Index to = run->to + period * shared.to_step;
    if (run->repeats == 1) {
      visit(Run{from + skip, to + skip, stop - skip});
    } else {
      detail::visit_clipped_repeats(
          {from, to, run->length, run->repeats, run->from_stride, run->to_stride}, skip, stop,
          visit);
    }
    number += stop;
    if (++run == shared.runs.end()) {
      run = shared.runs.begin();
      ++period;
    }
  }
}

/// The same, with a call of `visit` for each repeat. Local.
template <class Visit>
void for_each_run(const Overlap& shared, Index first, Index last, Visit visit) {
  for_each_repeated_run(shared, first, last, [&](const Run& run) {
    for (Index k = 0; k < run.repeats; ++k) {
      visit(Run{run.from + k * run.from_stride, run.to + k * run.to_stride, run.length});
    }
  });
}

}  // namespace cyclic
