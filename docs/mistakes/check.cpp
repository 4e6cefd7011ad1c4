#include "check/check.hpp"

#include "task.hpp"

cyclic::check::Trial cyclic::check::make_trial(Choices& choose) {
  const GridShape grid(1, choose.ranks());
  const int rows = choose.number("rows", 2, 3);
  const Size size{rows, choose.ranks()};
  return [=](Run& run) {
    const Values column = run.local_part({grid, size, {STAR, VC}});
    Run::limit({.bytes = 8 * size.elements() * (run.ranks() - 1)});
    const Values all =
        run.call([&] { return share(column, rows, run.rank(), run.ranks(), run.comm()); });
    run.expect_local({grid, size, {STAR, STAR}}, all);
  };
}
