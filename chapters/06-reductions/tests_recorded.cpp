// This chapter's tree and scan, against what MPI once answered with CombBLAS's operations.
#include "from_scratch.hpp"
#include "harness/replay.hpp"
#include "launch/samples.hpp"

namespace cyclic::test {
namespace {

template <class T, class Combine>
std::array<T, 2> reduce_and_scan(T mine, Combine combine, const Grid& grid) {
  T all = from_scratch::reduce_to_first(mine, combine, grid.comm());
  MPI_Bcast(&all, sizeof(T), MPI_BYTE, 0, grid.comm());
  return {all, from_scratch::scan_by_doubling(mine, combine, grid.comm())};
}

auto of_numbers(double (*combine)(double, double)) {
  return [combine](Question& question) {
    const double mine = sample::exact(question.grid.rank(), 1);
    const auto [all, so_far] = reduce_and_scan(mine, combine, question.grid);
    question.expect({all, so_far});
  };
}

void append(Question& question) {
  const sample::Digits mine{question.grid.rank() + 1, 10};
  const auto [all, so_far] = reduce_and_scan(mine, sample::Append{}, question.grid);
  question.expect({static_cast<double>(all.value), static_cast<double>(so_far.value)});
}

}  // namespace

TEST_CASE("reductions and scans give what was recorded from CombBLAS", "[combblas]") {
  replay("06-reductions", "combblas",
         {{"sum", of_numbers([](double left, double right) { return left + right; })},
          {"maximum", of_numbers([](double left, double right) { return std::max(left, right); })},
          {"append", append}});
}

}  // namespace cyclic::test
