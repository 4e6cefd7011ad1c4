#include "cyclic/sparse/kernel.hpp"

#include "cyclic/sparse/vector_loops.hpp"
#include "support.hpp"

namespace cyclic::test {
namespace {

// A panel of small random values, with a gap after each row or column.
template <class T>
struct Padded {
  Padded(Random& random, Size size, bool by_rows) : memory((size.rows + 1) * (size.cols + 1)) {
    for (T& value : memory) value = small_value<T>(random);
    panel = {memory.data(), 0, size.rows, size.cols, size.cols + 1, 1};
    if (!by_rows) panel = {memory.data(), 0, size.rows, size.cols, 1, size.rows + 1};
  }
  [[nodiscard]] Index place(Index row, Index col) const {
    return row * panel.stride + col * panel.step;
  }
  T operator()(Index row, Index col) const { return memory[place(row, col)]; }

  // What the memory, gaps and all, should hold once the panel is `term` + beta times itself.
  [[nodiscard]] std::vector<T> after(T beta, const auto& term) const {
    std::vector<T> result = memory;
    for (Index row = 0; row < panel.end; ++row) {
      for (Index col = 0; col < panel.width; ++col) {
        result[place(row, col)] = term(row, col) + beta * (*this)(row, col);
      }
    }
    return result;
  }

  std::vector<T> memory;
  Panel<T> panel;
};

template <class T>
void check_loops(const detail::VectorLoops<T>& loops, Index width) {
  Random random;
  constexpr Index side = 11;
  const Matrix<T> whole = small_matrix<T>(random, {side, side});
  std::vector<Triplet<T>> triplets;
  for (Index at = 0; at < side * side; ++at) triplets.push_back({at % side, at / side, whole(at)});
  const CompressedRows<T> a = compress(triplets);
  const detail::Entries<T> entries{side,          a.rows.data(),   a.starts.data(), &a.starts[1],
                                   a.cols.data(), a.values.data(), width % 3};
  const Padded<T> b(random, {side, width}, true);
  Padded<T> c(random, {side, width}, true);
  const T alpha = small_value<T>(random) + T{5};
  const T beta = width % 2 == 0 ? T{0} : small_value<T>(random);
  const auto product = [&](Op op) {
    return [&, op_a = applied(op, whole)](Index row, Index col) {
      T sum{0};
      for (Index k = 0; k < side; ++k) sum += op_a(row, k) * b(k, col);
      return alpha * sum;
    };
  };
  CAPTURE(width, sizeof(T));

  std::vector<T> expected = c.after(beta, product(Op::Plain));
  loops.multiply(alpha, entries, b.panel, beta, c.panel);
  CHECK(c.memory == expected);
  for (const Op op : {Op::Transpose, Op::Adjoint}) {
    expected = c.after(1, product(op));
    loops.multiply_transposed(alpha, entries, op == Op::Adjoint, b.panel, c.panel);
    CHECK(c.memory == expected);
  }
  const Padded<T> by_columns(random, {side, width}, false);
  expected = c.after(beta, by_columns);
  loops.turn(by_columns.panel, beta, c.panel);
  CHECK(c.memory == expected);
}

template <class T>
void check_both_builds() {
  const int me = grids().front().rank();
  for (const Index width : {1, 2, 3, 4, 7, 8, 9, 16, 17, 31, 32, 33, 47, 48, 64, 65, 100, 131}) {
    if (width % grids().front().size() != me) continue;  // The ranks share the work.
    check_loops(detail::baseline_loops<T>(), width);
    check_loops(detail::best_loops<T>(), width);
  }
}

}  // namespace

TEST_CASE(
    "the loops of each instruction set match plain sums at every width, and leave gaps alone") {
  check_both_builds<float>();
  check_both_builds<double>();
  check_both_builds<std::complex<float>>();
  check_both_builds<std::complex<double>>();
}

TEST_CASE("the kernel scales empty rows, and stays inside a panel of either storage order") {
  Random random;
  const CompressedRows<double> a = compress<double>({{0, 1, 9}, {2, 0, 4}, {2, 2, 5}, {90, 1, 6}});
  for (const Index width : {1, 5, 40}) {
    for (const bool by_rows : {false, true}) {
      const Padded<double> b(random, {3, width}, true);
      Padded<double> c(random, {100, width}, by_rows);
      const auto expected = c.after(3, [&](Index row, Index col) {
        if (row == 0 || row == 99) return -2 * c(row, col);  // Unchanged.
        return 2 * (a.at({row, 0}) * b(0, col) + a.at({row, 1}) * b(1, col) +
                    a.at({row, 2}) * b(2, col));
      });
      multiply_panel<double>(2, a, b.panel, 3, c.panel.rows(1, 99));
      CHECK(c.memory == expected);
    }
  }
}

TEST_CASE("panels are copied and added between all storage orders") {
  Random random;
  for (const Size size : {Size{1, 1}, {9, 1}, {1, 9}, {70, 6}, {6, 70}}) {
    for (int orders = 0; orders < 4; ++orders) {
      for (const double beta : {0, 1, -2}) {
        const Padded<double> from(random, size, orders % 2 == 0);
        Padded<double> to(random, size, orders / 2 == 0);
        const auto expected = to.after(beta, from);
        update_panel<double>(from.panel, beta, to.panel);
        CHECK(to.memory == expected);
      }
    }
  }
}

}  // namespace cyclic::test
