#include "cyclic/layout/fingerprint.hpp"

namespace cyclic::detail {
namespace {

Fingerprint hash_axis(const DealtAxis& distributed) {
  const Axis& axis = distributed.axis();
  Fingerprint hash = hash_values(distributed.length(), axis.dist, axis.align, axis.block, axis.cut);
  for (const Index bound : axis.bounds) hash = hash_values(hash, bound);
  return hash;
}

}  // namespace

Fingerprint hash_layout(const Layout& layout) {
  const GridShape& grid = layout.grid();
  return hash_values(grid.rows(), grid.cols(), grid.order(), layout.root(),
                     hash_axis(layout.rows()), hash_axis(layout.cols()));
}

}  // namespace cyclic::detail
