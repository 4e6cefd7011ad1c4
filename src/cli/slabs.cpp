#include "cli/slabs.hpp"

#include <fmt/format.h>

#include "course/matrix_archive/matrix_input.hpp"
#include "cyclic/sparse/slab_view.hpp"
#include "launch/show.hpp"

namespace cyclic::cli {

void print_slabs(const SlabsOptions& options) {
  constexpr Index most_slabs = 10'000;
  const Grid grid(MPI_COMM_WORLD, parse_layout(options.to, "0x0").grid());
  const auto a =
      read_sparse<double>(MatrixInput(options.a, grid).get_file(), grid, Partition::Tiles);
  const Layout to = parse_layout(options.to, concat(a.size()));
  const SlabView<double> slabs(a, Op::Plain, Slabs::OfRows, options.rows);
  require(slabs.count() <= most_slabs, "there may be up to ", most_slabs, " slabs here, not ",
          slabs.count(), "; raise --rows");

  if (grid.rank() == 0) fmt::print("slab\trow\tcol\tvalue\tfrom\tto\n");
  for (Index slab = 0; slab < slabs.count(); ++slab) {
    std::string lines;
    for (const auto& [row, col, value] : slabs.deliver(slab, to).triplets()) {
      lines += fmt::format("{}\t{}\t{}\t{}\t{}\t{}\n", slab, row, col, value,
                           a.layout().owner({row, col}), grid.rank());
    }
    print_in_rank_order(lines, grid.comm());
  }
}

}  // namespace cyclic::cli
