#pragma once

#include <concepts>

#include "cyclic/dense/product_operand.hpp"

namespace cyclic {

/// Which matrix of C = op(A) op(B) stays where it is, while panels of the other two travel.
enum class Stationary {
  Auto,  ///< C, unless A or B has more than twice as many elements; then the larger of those.
  A,     ///< Panels of B's columns come to A, and the partial products are summed.
  B,     ///< Panels of A's rows come to B, and the partial products are summed.
  C,     ///< Panels of A's columns and B's rows come to C. This is SUMMA proper.
};

/// How gemm() goes about it. No choice changes the result, except by rounding.
struct GemmOptions {
  Stationary stationary = Stationary::Auto;  ///< Which matrix stays.
  Index panel_width = 256;                   ///< How many rows or columns travel at a time.
};

namespace detail {

template <class T>
struct DenseProduct {
  T alpha;
  ProductOperand<const T> a;
  ProductOperand<const T> b;
  T beta;
  ProductOperand<T> c;

  // The transpose of A B is the transpose of B times that of A.
  [[nodiscard]] DenseProduct transposed() const {
    return {alpha, b.transposed(), a.transposed(), beta, c.transposed()};
  }

  // Compiled in the library, for each ProductScalar.
  void run_as_gemm(GemmOptions options) const;
  void run_as_gemv() const;
};

template <class A, class B, class C, class T = ScalarOf<C>>
DenseProduct<T> dense_product(Op op_a, Op op_b, T alpha, const A& a, const B& b, T beta, C& c) {
  static_assert(std::same_as<ScalarOf<A>, T> && std::same_as<ScalarOf<B>, T>,
                "the three operands must have one scalar type");
  return {alpha, product_operand<const T>(a, op_a), product_operand<const T>(b, op_b), beta,
          product_operand<T>(c)};
}

}  // namespace detail

/// C = alpha op(A) op(B) + beta C, for matrices or views in any layouts, which may overlap and may
/// be on different grids of the same ranks. If `beta` is 0 then C is not read, and if `alpha` is 0
/// then A and B are not.
///
/// Collective. For m x k times k x n, all `[MC,MR]` on an r x c grid with C stationary,
/// mk(c - 1) + kn(r - 1) elements travel, and a rank needs room for its part of two panels. The
/// ranks that hold a stationary A or B do the arithmetic. A stationary C that has copies, or lies
/// on only some ranks, is computed in an `[MC,MR]` matrix first, so that all share the work.
///
/// Throws Error on every rank, with C unchanged, if the sizes or the grids' ranks do not match or
/// the panel width is below 1, and in the checked mode if the ranks disagree on an argument. Also
/// throws Error on every rank if a panel does not fit in some rank's memory.
template <Distributed A, Distributed B, Borrowed C>
  requires ProductScalar<ScalarOf<C>>
void gemm(Op op_a, Op op_b, ScalarOf<C> alpha, const A& a, const B& b, ScalarOf<C> beta, C&& c,
          GemmOptions options = {}) {
  detail::dense_product(op_a, op_b, alpha, a, b, beta, c).run_as_gemm(options);
}

/// y = alpha op(A) x + beta y, where x and y are each one column or one row. Layouts, overlaps,
/// zeros and errors are as for gemm().
///
/// Collective. A never moves: x comes to it, each rank multiplies what it holds, one all-reduce
/// adds the partial products, and the sum goes to y. For the transpose of a `[VC,*]` matrix and an
/// x that is aligned with it, the all-reduce is all that is sent. For the plain product of such a
/// matrix and a `[*,*]` x, nothing is sent if y is aligned with it.
template <Distributed A, Distributed X, Borrowed Y>
  requires ProductScalar<ScalarOf<Y>>
void gemv(Op op, ScalarOf<Y> alpha, const A& a, const X& x, ScalarOf<Y> beta, Y&& y) {
  const Op op_x = x.size().cols == 1 ? Op::Plain : Op::Transpose;
  detail::dense_product(op, op_x, alpha, a, x, beta, y).run_as_gemv();
}

}  // namespace cyclic
