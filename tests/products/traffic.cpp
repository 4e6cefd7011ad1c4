#include "cyclic/dense/products.hpp"
#include "cyclic/mpi/agree.hpp"
#include "harness/harness.hpp"
#include "observer/observer.hpp"

using namespace cyclic;
using namespace cyclic::test;

namespace {

// The doubles that the caller sends during `work`, outside the checked mode.
Index doubles_sent(const std::function<void()>& work) {
  const auto before = observer::sent_so_far();
  mpi::set_checked(false);
  work();
  mpi::set_checked(true);
  Index bytes = 0;
  for (const auto& [peer, amount] : observer::sent_so_far()) {
    bytes += amount.bytes - (before.contains(peer) ? before.at(peer).bytes : 0);
  }
  return bytes / Index{sizeof(double)};
}

}  // namespace

TEST_CASE("SUMMA sends each part of A along its grid row, and of B along its column", "[traffic]") {
  for (const Grid& grid : grids()) {
    CAPTURE(grid.shape());
    const DistMatrix<double> a(grid, {13, 11});
    const DistMatrix<double> b(grid, {11, 9});
    DistMatrix<double> c(grid, {13, 9});
    CHECK(doubles_sent([&] { gemm(Op::Plain, Op::Plain, 1, a, b, 1, c, {.panel_width = 4}); }) ==
          a.local_size().elements() * (grid.shape().cols() - 1) +
              b.local_size().elements() * (grid.shape().rows() - 1));
  }
}

TEST_CASE("products with a tall matrix send one all-reduce, or nothing", "[traffic]") {
  const Grid& grid = grids().front();
  const DistMatrix<double> tall(grid, {100, 3}, {VC, STAR});
  DistMatrix<double> x(grid, {100, 1}, {VC, STAR});
  DistMatrix<double> y(grid, {3, 1}, {STAR, STAR});
  DistMatrix<double> gram(grid, {3, 3}, {STAR, STAR});
  constexpr Index signature_digits = 4;
  const Index others = grid.size() - 1;
  CHECK(doubles_sent([&] { gemv(Op::Transpose, 1, tall, x, 1, y); }) ==
        (3 + signature_digits) * others);
  CHECK(doubles_sent([&] { gemv(Op::Plain, 1, tall, y, 1, x); }) == 0);
  CHECK(doubles_sent([&] { gemm(Op::Adjoint, Op::Plain, 1, tall, tall, 0, gram); }) ==
        (9 + signature_digits) * others);
}
