#pragma once

// This chapter's routines, called on the library's matrices, to compare with Elemental's answers.
#include "cyclic/dense/dist_matrix.hpp"
#include "cyclic/dense/op.hpp"
#include "from_scratch.hpp"

namespace cyclic::from_scratch {

/// A matrix whose elements are `entry(row, col)`. Local.
template <class Entry>
auto filled(const Grid& grid, const Layout& layout, Entry entry) {
  DistMatrix<decltype(entry(0, 0))> matrix(grid, layout);
  fill(matrix, entry);
  return matrix;
}

/// A copy of the caller's part. Local.
template <class T>
Part<T> copy_part(const DistMatrix<T>& matrix) {
  const auto local = matrix.local();
  return {local.rows(), local.cols(), {local.data(), local.data() + local.size()}};
}

/// The caller's part of alpha op(A) x + beta y. The column x is dealt out as the axis of A that it
/// meets, and y as the other. Collective.
template <class T>
Matrix<T> gemv_of(Op op, T alpha, const DistMatrix<T>& a, const DistMatrix<T>& x, T beta,
                  const DistMatrix<T>& y) {
  MPI_Comm sharers = a.grid().comm(x.layout().pair().rows);
  std::vector<T> result = copy_part(y).data;
  if (op == Op::Plain) {
    gemv_plain(alpha, copy_part(a), copy_part(x).data, beta, result, sharers);
  } else {
    gemv_transposed(op == Op::Adjoint, alpha, copy_part(a), copy_part(x).data, beta, result,
                    sharers);
  }
  return Matrix<T>::Map(result.data(), std::ssize(result), 1);
}

/// The caller's part of A B + C, for `[MC,MR]` matrices with alignment 0. Collective.
inline Matrix<double> summa_of(const DistMatrix<double>& a, const DistMatrix<double>& b,
                               const DistMatrix<double>& c, Index width) {
  Part<double> result = copy_part(c);
  summa(copy_part(a), copy_part(b), result, a.size().cols, width, a.grid().comm(MR),
        a.grid().comm(MC));
  return Matrix<double>::Map(result.data.data(), result.rows, result.cols);
}

}  // namespace cyclic::from_scratch
