// Redistribution, gather and scatter against Elemental's.
#include "bench/support/dense.hpp"

using namespace cyclic;
using namespace cyclic::bench;

#ifdef CYCLIC_HAVE_ELEMENTAL
#include <functional>

#include "crosscheck/elemental.hpp"
#include "cyclic/dense/gather_scatter.hpp"
#include "cyclic/mpi/reduce.hpp"

namespace {

using crosscheck::make_elemental;
using crosscheck::view_of;

// Each library works in matrices that it has allocated itself.
struct Arena {
  Bench* bench;
  const Grid* grid;
  const El::Grid* el_grid;
  std::string note;

  [[nodiscard]] std::string group(const std::string& cases) const { return cases + note; }
};

bool moves_data(const Layout& from, const Layout& to, const Grid& grid) {
  const auto sends = std::ssize(make_plan(from, to, grid.rank()).sends);
  return mpi::all_reduce(sends, std::plus{}, grid.comm()) > 0;
}

bool uses_md(DistPair pair) { return pair.rows == MD || pair.cols == MD; }

// Into matrices that exist already.
template <class T>
void compare_moves(const Arena& arena, Size size, DistPair from, const std::vector<DistPair>& pairs,
                   const std::string& cases, Ways ways) {
  const Grid& grid = *arena.grid;
  const DistMatrix source = numbered<T>(grid, size, {from.rows, from.cols});
  const auto el_source = crosscheck::to_elemental(source, *arena.el_grid);
  for (const DistPair to : pairs) {
    const Layout layout(grid.shape(), size, {to.rows, to.cols});
    if (!moves_data(source.layout(), layout, grid)) continue;
    DistMatrix<T> target(grid, layout);
    const auto el_target = make_elemental<T>(layout, *arena.el_grid);
    El::Zero(*el_target);
    const Way theirs{"Elemental", [&] { El::Copy(*el_source, *el_target); },
                     [&] { return is_numbered(view_of(*el_target, grid)); }};
    // Elemental has no routes for most of MD. Its slow general way would flatter the mean.
    const std::string group = arena.group(uses_md(from) || uses_md(to) ? "MD" : cases);
    hold_move(*arena.bench,
              {"redistribute",
               case_name<T>(grid, size, concat(from, " to ", to)),
               group,
               our_ways(source, target, ways),
               {theirs}},
              size, size.rows < 100 ? 0.01 : 0.03);
  }
}

// Into new matrices, as the one-line calls do.
void compare_gather_and_scatter(const Arena& arena, Size size, const Distribution& how) {
  const Grid& grid = *arena.grid;
  const DistMatrix spread = numbered<double>(grid, size, how);
  const auto el_spread = crosscheck::to_elemental(spread, *arena.el_grid);
  const Layout on_root = on_one_rank(grid.shape(), size, 0);
  const auto hold = [&](const char* operation, const Way& ours, const auto& el_source,
                        const Layout& layout, auto& el_result) {
    const auto theirs = [&] {
      el_result.reset();
      el_result = make_elemental<double>(layout, *arena.el_grid);
      El::Copy(*el_source, *el_result);
    };
    arena.bench->hold(
        {operation,
         case_name<double>(grid, size, concat(how)),
         arena.group("new"),
         {ours},
         {{"Elemental", theirs, [&] { return is_numbered(view_of(*el_result, grid)); }}}},
        0.03);
  };

  Matrix<double> whole;
  crosscheck::ElementalPointer<double> el_whole;
  const auto gather_anew = [&] {
    whole.resize(0, 0);
    whole = gather(spread);
  };
  const auto gathered = [&] {
    return is_numbered(DistView(grid, on_root, whole.data(), size.rows));
  };
  hold("gather", {"", gather_anew, gathered}, el_spread, on_root, el_whole);

  std::optional<DistMatrix<double>> dealt;
  crosscheck::ElementalPointer<double> el_dealt;
  const auto scatter_anew = [&] {
    dealt.reset();
    dealt = scatter(whole, grid, how);
  };
  hold("scatter", {"", scatter_anew, [&] { return is_numbered(*dealt); }}, el_whole,
       spread.layout(), el_dealt);
}

void compare_all_pairs(const Arena& arena, Index n, bool with_md) {
  std::vector<DistPair> pairs(all_pairs.begin(), all_pairs.end());
  if (!with_md) std::erase_if(pairs, uses_md);
  for (const DistPair from : pairs) {
    compare_moves<double>(arena, {n, n}, from, pairs, concat("n = ", n), Ways::OneCall);
  }
}

template <class T>
void compare_sample(const Arena& arena, Size size, Ways ways) {
  compare_moves<T>(arena, size, {MC, MR}, {{MR, MC}, {STAR, STAR}, {CIRC, CIRC}}, "sample", ways);
  compare_moves<T>(arena, size, {CIRC, CIRC}, {{MC, MR}}, "sample", ways);
}

void compare_on(const Arena& arena, bool malloc_keeps) {
  if (arena.bench->quick()) {
    compare_sample<double>(arena, {1000, 1000}, Ways::All);
    compare_gather_and_scatter(arena, {1000, 1000}, {MC, MR});
    return;
  }
  const bool two_ranks = arena.grid->size() == 2;
  if (two_ranks || !malloc_keeps) compare_all_pairs(arena, 1000, false);
  compare_sample<double>(arena, {1001, 999}, Ways::All);
  if (!two_ranks) return;
  if (!malloc_keeps) compare_all_pairs(arena, 64, true);
  compare_all_pairs(arena, 4000, false);
  compare_sample<double>(arena, {4001, 3999}, Ways::All);
  compare_sample<float>(arena, {2001, 1999}, Ways::OneCall);
  compare_sample<std::complex<double>>(arena, {2001, 1999}, Ways::OneCall);
  for (const Index n : {1000, 4000}) compare_gather_and_scatter(arena, {n, n}, {MC, MR});
}

}  // namespace

int main(int argc, char** argv) {
  Bench bench(argc, argv);
  const El::Environment elemental;
  for (const bool malloc_keeps : {false, true}) {
    if (malloc_keeps && !make_malloc_keep_memory()) break;
    for (const Grid& grid : grids(bench)) {
      const El::Grid el_grid = crosscheck::to_elemental(grid);
      compare_on({&bench, &grid, &el_grid, malloc_keeps ? ", malloc keeps" : ""}, malloc_keeps);
    }
  }
  return bench.status();
}

#else

int main(int argc, char** argv) {
  const Bench bench(argc, argv);
  bench.absent("Elemental", "docs/guides/peers.md says how to get it.");
}

#endif
