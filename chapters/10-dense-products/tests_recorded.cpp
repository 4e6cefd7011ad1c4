// This chapter's products and the library's, against what Elemental once answered. The operands are
// small whole numbers, so nothing is rounded and the answers must be equal.
#include "cyclic/dense/products.hpp"
#include "harness/replay.hpp"
#include "launch/samples.hpp"
#include "on_matrices.hpp"

namespace cyclic::test {
namespace {

using from_scratch::filled;

void by_vector(Question& question) {
  const std::map<std::string, Op> ops{{"N", Op::Plain}, {"T", Op::Transpose}, {"C", Op::Adjoint}};
  const Op op = ops.at(question.word());
  const auto next = [&] {
    return filled(question.grid, question.layout(), sample::complex(sample::exact));
  };
  const auto a = next();
  const auto x = next();
  auto y = next();
  const std::complex<double> alpha(2, 1);
  const std::complex<double> beta(-3, 0);
  question.expect(sample::flat(from_scratch::gemv_of(op, alpha, a, x, beta, y)));
  gemv(op, alpha, a, x, beta, y);
  question.expect(sample::flat(y.local()));
}

void by_matrix(Question& question) {
  const auto make = [&](Size size) {
    return filled(question.grid, {question.grid.shape(), size}, sample::exact);
  };
  auto c = make(question.size());
  const auto a = make({c.size().rows, question.number()});
  const auto b = make({a.size().cols, c.size().cols});
  question.expect(sample::flat(from_scratch::summa_of(a, b, c, 4)));
  gemm(Op::Plain, Op::Plain, 1, a, b, 1, c);
  question.expect(sample::flat(c.local()));
}

}  // namespace

TEST_CASE("products are those recorded from Elemental", "[elemental]") {
  replay("10-dense-products", "elemental", {{"gemv", by_vector}, {"gemm", by_matrix}});
}

}  // namespace cyclic::test
