// This chapter's formulas and the library's, against what Elemental once answered.
#include "from_scratch.hpp"
#include "harness/replay.hpp"
#include "launch/samples.hpp"

namespace cyclic::test {
namespace {

void part(Question& question) {
  const Layout layout = question.layout();
  question.expect(from_scratch::local_part(layout.size(), layout.distribution(), layout.grid(),
                                           question.grid.position(), sample::numbered));
}

void sides(Question& question) {
  const Layout layout = question.layout();
  const int rank = question.grid.rank();
  const std::vector<Index> answer{layout.local_size(rank).rows, layout.local_size(rank).cols,
                                  layout.copy_of(rank)};
  question.expect({answer.begin(), answer.end()});
}

}  // namespace

TEST_CASE("each rank holds what was recorded from Elemental", "[elemental]") {
  replay("02-distributions", "elemental", {{"part", part}, {"sides", sides}});
}

}  // namespace cyclic::test
