// This chapter's redistribution and the library's, against what Elemental once answered.
#include "cyclic/dense/redistribute.hpp"
#include "from_scratch.hpp"
#include "harness/replay.hpp"
#include "launch/samples.hpp"

namespace cyclic::test {

TEST_CASE("all 196 pairs deliver what was recorded from Elemental", "[elemental]") {
  const auto move = [](Question& question) {
    DistMatrix<double> source(question.grid, question.layout());
    const Layout to = question.layout();
    fill(source, sample::numbered);
    question.expect(from_scratch::redistribute(sample::flat(source.local()), source.layout(), to,
                                               question.grid.comm()));
    question.expect(sample::flat(redistribute(source, to.distribution()).local()));
  };
  replay("08-redistribution", "elemental", {{"move", move}});
}

}  // namespace cyclic::test
