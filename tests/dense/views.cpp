// Views of views, element alignment, and expressions that must not compile.
#include <cstdint>

#include "cyclic/dense/gather_scatter.hpp"
#include "cyclic/dense/products.hpp"
#include "cyclic/dense/transpose.hpp"
#include "cyclic/dense/updates.hpp"
#include "support/matrices.hpp"

using namespace cyclic;
using namespace cyclic::test;

namespace {

using Doubles = DistMatrix<double>;

// Each of these would have no effect, or would lose data.
static_assert(!std::is_assignable_v<DistView<double>, DistView<double>>);
static_assert(!std::is_assignable_v<DistView<double>&, DistView<double>>);
static_assert(!std::is_assignable_v<RowMajorView<double>, RowMajorView<double>>);
static_assert(!std::is_assignable_v<Doubles, Doubles> && !std::is_assignable_v<Doubles, Doubles&>);
static_assert(std::is_assignable_v<Doubles&, Doubles> && std::is_assignable_v<Doubles&, Doubles&>);
static_assert(std::same_as<decltype(std::declval<Doubles>().local()), LocalMatrix<const double>>);

template <class Target>
constexpr int accepting_function_count =
    int{requires(Doubles a) { redistribute(a, std::declval<Target>()); }} +
    int{requires(Doubles a) { transpose(a, std::declval<Target>()); }} +
    int{requires(Doubles a) { gemm(Op::Plain, Op::Plain, 1, a, a, 0, std::declval<Target>()); }} +
    int{requires(Doubles a) { gemv(Op::Plain, 1, a, a, 0, std::declval<Target>()); }} +
    int{requires(UpdateQueue<double> queue) { queue.apply(std::declval<Target>()); }} +
    int{requires { fill(std::declval<Target>(), entry<double>); }} +
    int{requires { view(std::declval<Target>(), {}, {}); }};
static_assert(accepting_function_count<Doubles> == 0, "a temporary matrix is no output");
static_assert(accepting_function_count<Doubles&> == 7 &&
              accepting_function_count<DistView<double>> == 7);

template <class Update, class Element>
constexpr bool can_apply =
    requires(UpdateQueue<Update> queue, DistMatrix<Element> a) { queue.apply(a); };
static_assert(!can_apply<double, int> && !can_apply<double, float> && !can_apply<Index, int>);
static_assert(can_apply<int, int> && can_apply<float, double>);

struct alignas(128) OverAligned {
  OverAligned() = default;
  explicit OverAligned(Index seed) : value(seed) {}
  bool operator==(const OverAligned&) const = default;
  Index value = 0;
};

}  // namespace

TEST_CASE("views of views, of transposed views and of row-major views share the right elements") {
  Random random;
  for (const Grid& grid : grids()) {
    DistMatrix matrix = numbered(grid, random.layout(grid.shape(), {17, 13}));
    CAPTURE(matrix.layout());
    const Matrix<double> whole = numbered({17, 13});
    CHECK(all_gather(view(view(matrix, {2, 1}, {12, 9}), {3, 4}, {5, 2})) ==
          whole.block(5, 5, 5, 2));
    CHECK(all_gather(view(transposed_view(matrix), {1, 3}, {7, 11})) ==
          whole.transpose().block(1, 3, 7, 11));
    CHECK(all_gather(transposed_view(view(matrix, {3, 1}, {11, 7}))) ==
          whole.block(3, 1, 11, 7).transpose());

    fill(view(transposed_view(matrix), {4, 2}, {3, 6}), [](Index, Index) { return -1.0; });
    Matrix<double> expected = whole;
    expected.block(2, 4, 6, 3).setConstant(-1);
    CHECK(wrong_entries(matrix, expected) == 0);
  }
}

TEST_CASE("a matrix stores its elements with their own alignment") {
  const Grid& grid = grids().front();
  for (Index height = 1; height < 9; ++height) {
    const DistMatrix source = numbered<OverAligned>(grid, {grid.shape(), {height, 5}});
    DistMatrix copy = source;
    copy = redistribute(source, {STAR, VR});
    CHECK(reinterpret_cast<std::uintptr_t>(source.local().data()) % alignof(OverAligned) == 0);
    CHECK(reinterpret_cast<std::uintptr_t>(copy.local().data()) % alignof(OverAligned) == 0);
    CHECK(wrong_entries(copy, entry<OverAligned>) == 0);
  }
}

TEST_CASE("over-aligned elements can be gathered and scattered") {
#ifdef __SANITIZE_ADDRESS__
  skip("Eigen does not align the gathered matrix to alignof(T), which UBSan reports");
#else
  const Grid& grid = grids().front();
  for (Index height = 1; height < 9; ++height) {
    const DistMatrix source = numbered<OverAligned>(grid, {grid.shape(), {height, 5}});
    CHECK(wrong_entries(scatter(gather(source), grid, {VC, STAR}), entry<OverAligned>) == 0);
  }
#endif
}
