#include "cyclic/layout/overlap.hpp"

#include <numeric>
#include <utility>

#include "cyclic/layout/error.hpp"

namespace cyclic {
namespace {

// The first index from `global` on that lies in one of the holding's runs.
Index next_held(const Holding& holding, Index global) {
  const Index phase = holding.phase(global);
  return phase < holding.run ? global : global + holding.period - phase;
}

// Where the run that contains `global` stops.
Index run_end(const Holding& holding, Index global) {
  return holding.run == holding.period ? holding.end : global + holding.run - holding.phase(global);
}

// The least common multiple of the periods, or `limit` if that is smaller.
Index common_period(const Holding& from, const Holding& to, Index limit) {
  const Index factor = from.period / std::gcd(from.period, to.period);
  return factor > limit / to.period ? limit : factor * to.period;
}

// Fewer repeats than this are quicker to copy as separate runs.
constexpr Index min_repeats = 16;
constexpr Index max_long_periods = Index{1} << 20;

// The entry that starts at `index`, which both hold, and the global index at which it ends. It
// lies within one run of the holding with the longer period, and ends by `limit`.
std::pair<Run, Index> find_run(const Holding& from, const Holding& to, Index index, Index limit) {
  const Index stop = std::min({run_end(from, index), run_end(to, index), limit});
  Run run{from.count_below(index), to.count_below(index), stop - index};
  const bool from_is_finer = from.period < to.period;
  const Holding& fine = from_is_finer ? from : to;
  const Holding& coarse = from_is_finer ? to : from;
  const Index repeats = 1 + (std::min(run_end(coarse, index), limit) - stop) / fine.period;
  if (run.length != fine.run || repeats < min_repeats) return {run, stop};
  run.repeats = repeats;
  run.from_stride = from_is_finer ? fine.run : fine.period;
  run.to_stride = from_is_finer ? fine.period : fine.run;
  return {run, stop + (repeats - 1) * fine.period};
}

}  // namespace

// [overlap]
Overlap overlap(const Holding& from, const Holding& to) {
  const Index begin = std::max(from.begin, to.begin);
  const Index end = std::min(from.end, to.end);
  if (begin >= end) return {};
  const Index period = common_period(from, to, end - begin);
  require(period / std::max(from.period, to.period) <= max_long_periods,
          "cannot plan between blocks of ", from.run, " and ", to.run, " on an axis of ",
          end - begin, " indices: their pattern repeats only after more than ", max_long_periods,
          " blocks on each rank");
  const Index period_end = begin + period;
  const Index leftover_end = begin + (end - begin) % period;

  Overlap shared;
  shared.from_step = from.count_below(period_end) - from.count_below(begin);
  shared.to_step = to.count_below(period_end) - to.count_below(begin);
  // Each holding in turn jumps to its next run, until both stand on the same index.
  for (Index index = next_held(from, begin); index < period_end; index = next_held(from, index)) {
    if (!to.contains(index)) {
      index = next_held(to, index);
      continue;
    }
    auto [run, stop] = find_run(from, to, index, period_end);
    run.offset = shared.per_period;
    shared.runs.push_back(run);
    shared.per_period += run.length * run.repeats;
    // Up to `stop`, one holding has every index, so the other's count is the shared one.
    const Index last = std::clamp(leftover_end, index, stop);
    shared.count += std::min(from.count_below(last) - run.from, to.count_below(last) - run.to);
    index = stop;
  }
  shared.count += (end - begin) / period * shared.per_period;

  // With no gap on either side, the periods join up into one long run.
  if (shared.count > 0 && shared.from_step == shared.per_period &&
      shared.to_step == shared.per_period) {
    shared.runs = {{shared.runs[0].from, shared.runs[0].to, shared.count}};
    shared.from_step = shared.to_step = shared.per_period = shared.count;
  }
  return shared;
}
// [/overlap]

}  // namespace cyclic
