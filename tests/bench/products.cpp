// gemv and SUMMA against Elemental's and ScaLAPACK's. All three call the process's one BLAS.
#include "cyclic/dense/products.hpp"

#include "bench/support/dense.hpp"

#ifdef CYCLIC_HAVE_ELEMENTAL
#include <El.hpp>

#include "crosscheck/elemental.hpp"
#endif
#ifdef CYCLIC_HAVE_SCALAPACK
#include "crosscheck/scalapack.hpp"
#endif

using namespace cyclic;
using namespace cyclic::bench;

namespace {

// C = op(A) B, for a square A; with one column it is a gemv. The rows of op(A) and the columns of B
// repeat, so a small table holds all of C. The numbers are small and whole, so nothing is rounded.
template <class T>
class Product {
 public:
  Product(const Grid& grid, Op op, Size size, const Distribution& how)
      : op_(op), a_(grid, {size.rows, size.rows}, how), b_(grid, size, how), c_(b_), theirs_(b_) {
    const auto left = [](Index i, Index k) { return T(static_cast<float>((i % 7 + k * k) % 11)); };
    const auto right = [](Index k, Index j) { return T(static_cast<float>((j % 5 + 3 * k) % 13)); };
    fill(a_, [&](Index i, Index j) { return op == Op::Plain ? left(i, j) : left(j, i); });
    fill(b_, right);
    table_ = Matrix<T>::Zero(7, 5);
    for (Index k = 0; k < size.rows; ++k) {
      for (Index j = 0; j < 5; ++j) {
        for (Index i = 0; i < 7; ++i) table_(i, j) += left(i, k) * right(k, j);
      }
    }
  }

#ifdef CYCLIC_HAVE_ELEMENTAL
  void against_elemental(Bench& bench) {
    const El::Grid grid = crosscheck::to_elemental(a_.grid());
    const auto a = crosscheck::elemental_view(a_, grid);
    const auto b = crosscheck::elemental_view(b_, grid);
    const auto c = crosscheck::elemental_view(theirs_, grid);
    const El::Orientation op = op_ == Op::Plain ? El::NORMAL : El::TRANSPOSE;
    const crosscheck::ElementalScalar<T> one(1);
    const crosscheck::ElementalScalar<T> zero(0);
    compare(bench, "Elemental", [&] {
      if (is_gemv()) return El::Gemv(op, one, *a, *b, zero, *c);
      El::Gemm(op, El::NORMAL, one, *a, *b, zero, *c);
    });
  }
#endif

#ifdef CYCLIC_HAVE_SCALAPACK
  void against_scalapack(Bench& bench) {
    const crosscheck::BlacsContext context(a_.grid());
    const crosscheck::Descriptor a = crosscheck::descriptor_of(a_, context.get());
    const crosscheck::Descriptor b = crosscheck::descriptor_of(b_, context.get());
    const char* op = op_ == Op::Plain ? "N" : "T";
    const int first = 1;
    const double one = 1;
    const double zero = 0;
    compare(bench, "ScaLAPACK", [&] {
      if (is_gemv()) {
        return pdgemv_(op, &a[2], &a[2], &one, a_.local().data(), &first, &first, a.data(),
                       b_.local().data(), &first, &first, b.data(), &first, &zero,
                       theirs_.local().data(), &first, &first, b.data(), &first);
      }
      pdgemm_(op, "N", &b[2], &b[3], &b[2], &one, a_.local().data(), &first, &first, a.data(),
              b_.local().data(), &first, &first, b.data(), &zero, theirs_.local().data(), &first,
              &first, b.data());
    });
  }
#endif

 private:
  [[nodiscard]] bool is_gemv() const { return b_.size().cols == 1; }

  void compare(Bench& bench, const std::string& peer, const std::function<void()>& theirs) {
    const auto ours = [this] {
      if (is_gemv()) return gemv(op_, T{1}, a_, b_, T{0}, c_);
      gemm(op_, Op::Plain, T{1}, a_, b_, T{0}, c_);
    };
    const auto expected = [this](Index i, Index j) { return table_(i % 7, j % 5); };
    bench.compare({is_gemv() ? "gemv" : "gemm",
                   case_name<T>(a_.grid(), a_.size(), op_ == Op::Plain ? "A" : "transposed A"),
                   peer, ours, theirs,
                   [&] { return holds(c_, expected) && holds(theirs_, expected); }});
  }

  Op op_;
  DistMatrix<T> a_, b_, c_, theirs_;
  Matrix<T> table_;
};

// Each peer in the layout that it was made for, and Cyclic in the same.
template <class T>
void compare([[maybe_unused]] Bench& bench, [[maybe_unused]] const Grid& grid,
             [[maybe_unused]] Size size) {
  for ([[maybe_unused]] const Op op : {Op::Plain, Op::Transpose}) {
#ifdef CYCLIC_HAVE_ELEMENTAL
    Product<T>(grid, op, size, {MC, MR}).against_elemental(bench);
#endif
#ifdef CYCLIC_HAVE_SCALAPACK
    if constexpr (std::is_same_v<T, double>) {
      Product<T>(grid, op, size, blocks(64)).against_scalapack(bench);
    }
#endif
  }
}

}  // namespace

int main(int argc, char** argv) {
  Bench bench(argc, argv);
  make_malloc_keep_memory();
#ifdef CYCLIC_HAVE_ELEMENTAL
  const El::Environment elemental;
  El::SetBlocksize(256);  // As wide as our panels, and a little faster than its own 128.
#else
  bench.absent("Elemental", "docs/guides/peers.md says how to get it.");
#endif
#ifndef CYCLIC_HAVE_SCALAPACK
  bench.absent("ScaLAPACK", "./lab peers installs it.");
#endif
  for (const Grid& grid : grids(bench)) {
    for (const Size size : {Size{1000, 1}, Size{500, 500}}) compare<double>(bench, grid, size);
    if (bench.quick()) continue;
    for (const Size size : {Size{4001, 1}, Size{1301, 1301}}) compare<double>(bench, grid, size);
    if (bench.ranks() != 2) continue;
    for (const Size size : {Size{2001, 1}, Size{701, 701}}) {
      compare<float>(bench, grid, size);
      compare<std::complex<double>>(bench, grid, size);
    }
  }
  return bench.status();
}
