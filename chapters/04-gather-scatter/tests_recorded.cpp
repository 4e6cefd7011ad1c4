// This chapter's gather and scatters, against what Elemental once answered.
#include "../02-distributions/from_scratch.hpp"
#include "from_scratch.hpp"
#include "harness/replay.hpp"
#include "launch/samples.hpp"

namespace cyclic::test {
namespace {

std::vector<double> my_part(const Grid& grid, Size size, const Distribution& rule) {
  return from_scratch::local_part(size, rule, grid.shape(), grid.position(), sample::numbered);
}

void gathered(Question& question) {
  const Grid& grid = question.grid;
  const Layout layout = question.layout();
  const int root = question.number();
  const std::vector<double> local = my_part(grid, layout.size(), layout.distribution());
  std::vector<double> whole(grid.rank() == root ? layout.size().elements() : 0);
  from_scratch::gather(grid, layout, {local.data(), layout.local_size(grid.rank()).rows},
                       {whole.data(), layout.size().rows}, root);
  question.expect(whole);
}

void scattered(Question& question) {
  const Grid& grid = question.grid;
  const Layout layout = question.layout();
  const int root = question.number();
  std::vector<double> whole;
  if (grid.rank() == root) whole = my_part(grid, layout.size(), {STAR, STAR});
  const Size mine = layout.local_size(grid.rank());
  for (const auto scatter : {from_scratch::scatter, from_scratch::scatter_padded}) {
    std::vector<double> local(mine.elements());
    scatter(grid, layout, {whole.data(), layout.size().rows}, {local.data(), mine.rows}, root);
    question.expect(local);
  }
}

}  // namespace

TEST_CASE("gather and scatter deliver what was recorded from Elemental", "[elemental]") {
  replay("04-gather-scatter", "elemental", {{"gather", gathered}, {"scatter", scattered}});
}

}  // namespace cyclic::test
