#include "check/check.hpp"

#include "cyclic/layout/derived.hpp"
#include "task.hpp"

namespace cyclic::check {

Trial make_trial(Choices& choose) {
  const GridShape grid(choose.ranks(), 1);
  // In a wide matrix, a copy of even one rank's part is more than the budget allows.
  const int rows = static_cast<int>(choose.length("rows"));
  const int cols = choose.one_of<int>("cols", {1, 2, 3, 0, 300});
  const int block = choose.number("block", 1, 3);
  const int spare = choose.number("spare rows in the local storage", 0, 1);
  const int root = choose.rank("root");

  return [=](Run& run) {
    const Size size{rows, cols};
    const Layout layout(grid, size, {blocked(VC, block), STAR});
    const int leading_dimension =
        static_cast<int>(std::max<Index>(1, layout.local_size(run.rank()).rows)) + spare;
    const std::vector<double> local = run.local_part(layout, leading_dimension);
    Run::limit({.bytes = 8 * size.elements() + 16 * run.ranks(),
                .messages_from_one = 2,
                .memory = (run.rank() == root ? 8 * size.elements() : 0) + 2048});
    const std::vector<double> whole = run.call([&] {
      return gather_blocks(local, leading_dimension, rows, cols, block, root, run.comm());
    });
    run.expect_local(on_one_rank(grid, size, root), whole);
  };
}

}  // namespace cyclic::check
