#include "cyclic/dense/products.hpp"

#include <functional>
#include <optional>

#include "cyclic/dense/product_panel.hpp"
#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/reduce.hpp"
#include "cyclic/mpi/signed_messages.hpp"

namespace cyclic::detail {
namespace {

template <class T>
using Input = ProductOperand<const T>;
template <class T>
using Output = ProductOperand<T>;

// c = alpha * sum + beta * c, wherever the sum lies.
template <class T>
void add_sum(T alpha, const Output<T>& sum, T beta, const Output<T>& c, ProductPanel<T>& memory) {
  const LocalBlock from = memory.fetch(product_operand<const T>(sum.stored), c.placement());
  const LocalBlock to = c.local();
  scale_block(beta, to);
  for_each_element(to, [&](Index i, Index j) { to(i, j) += alpha * from(i, j); });
}

// [keep-c]
template <class T>
void keep_c(const DenseProduct<T>& product, Index panel_width) {
  const auto& [alpha, a, b, beta, c] = product;
  ProductPanel<T> a_panel;
  ProductPanel<T> b_panel;
  scale_block(beta, c.local());
  for (Index first = 0, width = 0; first < a.size().cols; first += width) {
    width = std::min(panel_width, a.size().cols - first);
    const LocalBlock left = a_panel.fetch(a.cols(first, width), beside(c.placement(), width));
    const LocalBlock right = b_panel.fetch(b.rows(first, width), above(c.placement(), width));
    add_product(alpha, left, right, c.local());
  }
}
// [/keep-c]

// The ranks whose partial products add up to the caller's rows of a product with `a`.
MPI_Comm sharers_of_rows(const Placement& a) {
  const Dist cols = a.layout().pair().cols;
  // The ranks off MD's diagonal have nothing to add, but they too get the sum.
  return cols == MD ? a.grid().private_comm() : a.grid().comm(cols);
}

// An all-reduce has no tag, so the call's signature is appended to the data, as 8-bit digits whose
// sums are exact in every scalar type for up to 2^16 ranks.
constexpr Index signature_digit_count = 4;

// Sums `block` over `comm`. Its memory must continue for the signature's digits.
template <class T>
void sum_partial_products(LocalBlock<T> block, MPI_Comm comm, Fingerprint signature) {
  const int rank_count = mpi::size(comm);
  if (rank_count == 1) return;
  const Fingerprint digit_mask = rank_count <= (1 << 16) ? 0xFF : 1;
  const auto get_digit = [&](Index k) {
    return static_cast<Index>((signature >> (8 * k)) & digit_mask);
  };
  const std::span values(block.data, block.size.elements() + signature_digit_count);
  const std::span digits = values.last(signature_digit_count);
  for (Index k = 0; k < signature_digit_count; ++k) digits[k] = static_cast<T>(get_digit(k));
  mpi::all_reduce(values, std::plus{}, comm);
  for (Index k = 0; k < signature_digit_count; ++k) {
    if (digits[k] != static_cast<T>(rank_count * get_digit(k))) mpi::detail::throw_disagreement();
  }
}

// [keep-a]
template <class T>
void keep_a(const DenseProduct<T>& product, Index panel_width) {
  auto [alpha, a, b, beta, c] = product;
  // A is never copied, so its conjugate is taken as conj(A) B = conj(A conj(B)).
  b.is_conjugated = b.is_conjugated != a.is_conjugated;
  const Fingerprint signature = c.stored.grid().get_monitor().get_signature();
  ProductPanel<T> travelling;
  ProductPanel<T> sum_panel;
  for (Index first = 0, width = 0; first < c.size().cols; first += width) {
    width = std::min(panel_width, c.size().cols - first);
    const LocalBlock right =
        travelling.fetch(b.cols(first, width), beside(a.transposed().placement(), width));
    const Output<T> sum = sum_panel.make(beside(a.placement(), width), signature_digit_count);
    const LocalBlock mine = sum.local();
    scale_block(T{0}, mine);
    add_product(T{1}, a.local(), right, mine);
    sum_partial_products(mine, sharers_of_rows(a.placement()), signature);
    if (a.is_conjugated) conjugate_block(mine);
    add_sum(alpha, sum, beta, c.cols(first, width), travelling);
  }
}
// [/keep-a]

// Copies of C would each repeat all the arithmetic, and ranks with no part of it would stand idle.
template <class T>
void share_work_on_c(const DenseProduct<T>& product, Index panel_width) {
  const auto& [alpha, a, b, beta, c] = product;
  const Layout& layout = c.stored.layout();
  if (layout.rows().parts() * layout.cols().parts() == layout.grid().size()) {
    return keep_c(product, panel_width);
  }
  ProductPanel<T> spread;
  ProductPanel<T> fetched;
  const Output<T> sum = spread.make({c.stored.grid(), Layout(layout.grid(), c.size())});
  keep_c<T>({T{1}, a, b, T{0}, sum}, panel_width);
  add_sum(alpha, sum, beta, c, fetched);
}

// `input`, or a local copy of it in `copy` if writing `output` might change it.
template <class T>
Input<T> apart_from(const Output<T>& output, const Input<T>& input,
                    std::optional<DistMatrix<T>>& copy) {
  const auto in = input.stored.local();
  const auto out = output.stored.local();
  const auto starts_by_end_of = [](const auto& one, const auto& other) {
    const T* last = other.data() + other.rows() - 1 + (other.cols() - 1) * other.outerStride();
    return std::less_equal<const T*>{}(one.data(), last);
  };
  if (in.size() > 0 && out.size() > 0 && starts_by_end_of(in, out) && starts_by_end_of(out, in)) {
    copy.emplace(input.stored.grid(), input.stored.layout(), ForOverwrite{}).local() = in;
    return {product_operand<const T>(*copy).stored, input.is_transposed, input.is_conjugated};
  }
  return input;
}

template <class T>
std::string describe(const ProductOperand<T>& operand) {
  return concat(operand.is_conjugated ? "the conjugate of " : "", operand.placement().layout());
}

template <class T>
void begin_product(const DenseProduct<T>& product, GemmOptions options) {
  const auto& [alpha, a, b, beta, c] = product;
  MPI_Comm comm = c.stored.grid().private_comm();
  if (mpi::checked()) {
    mpi::require_same(
        concat(alpha, " times ", describe(a), " times ", describe(b), " plus ", beta, " times ",
               describe(c), ", by method ", static_cast<int>(options.stationary), " in panels of ",
               options.panel_width, ", with scalars of ", sizeof(T), " bytes"),
        comm);
  }
  const auto hash_operand = [](const auto& operand) {
    return hash_values(hash_layout(operand.stored.layout()), operand.is_transposed,
                       operand.is_conjugated);
  };
  c.stored.grid().get_monitor().begin_call(hash_values(hash_operand(a), hash_operand(b),
                                                       hash_operand(c), options.stationary,
                                                       options.panel_width, sizeof(T)));
  require(mpi::same_ranks(a.stored.grid().private_comm(), comm) &&
              mpi::same_ranks(b.stored.grid().private_comm(), comm),
          "cannot multiply on grids that were made on different ranks, or on the same ranks in "
          "another order");
}

Stationary largest(Size a, Size b, Size c) {
  // A stationary A or B costs a reduction of C, which moves each element twice.
  if (std::max(a.elements(), b.elements()) / 2 <= c.elements()) return Stationary::C;
  return a.elements() >= b.elements() ? Stationary::A : Stationary::B;
}

}  // namespace

template <class T>
void DenseProduct<T>::run_as_gemm(GemmOptions options) const {
  begin_product(*this, options);
  require(a.size().cols == b.size().rows && c.size() == Size{a.size().rows, b.size().cols},
          "gemm cannot multiply a ", a.size(), " op(A) by a ", b.size(), " op(B) to give a ",
          c.size(), " C");
  require(options.panel_width >= 1, "a panel's width is at least 1, not ", options.panel_width);
  if (alpha == T{0}) return scale_block(beta, c.local());

  std::optional<DistMatrix<T>> copy_of_a;
  std::optional<DistMatrix<T>> copy_of_b;
  std::optional<DenseProduct> unaliased;
  mpi::detail::CallMonitor& monitor = c.stored.grid().get_monitor();
  monitor.allocate(std::max(a.size().elements(), b.size().elements()), sizeof(T), [&] {
    unaliased.emplace(alpha, apart_from(c, a, copy_of_a), apart_from(c, b, copy_of_b), beta, c);
  });
  const DenseProduct& safe = *unaliased;
  const bool automatic = options.stationary == Stationary::Auto;
  monitor.run_guarded([&] {
    switch (automatic ? largest(a.size(), b.size(), c.size()) : options.stationary) {
      case Stationary::A: return keep_a(safe, options.panel_width);
      case Stationary::B: return keep_a(safe.transposed(), options.panel_width);
      default:  // The local product writes by columns.
        return share_work_on_c(c.is_transposed ? safe.transposed() : safe, options.panel_width);
    }
  });
}

template <class T>
void DenseProduct<T>::run_as_gemv() const {
  begin_product(*this, {Stationary::A, 1});
  const Output<T> y = c.size().cols == 1 ? c : c.transposed();
  require(b.size() == Size{a.size().cols, 1} && y.size() == Size{a.size().rows, 1}, "gemv with a ",
          a.size(), " op(A) needs vectors x of ", a.size().cols, " and y of ", a.size().rows,
          " elements, but as columns they are ", b.size(), " and ", y.size());
  if (alpha == T{0}) return scale_block(beta, y.local());
  // With a single panel everything is read before y is written, so overlaps need no copy.
  c.stored.grid().get_monitor().run_guarded([&] { keep_a<T>({alpha, a, b, beta, y}, 1); });
}

template struct DenseProduct<float>;
template struct DenseProduct<double>;
template struct DenseProduct<std::complex<float>>;
template struct DenseProduct<std::complex<double>>;
template struct DenseProduct<int>;
template struct DenseProduct<Index>;

}  // namespace cyclic::detail
