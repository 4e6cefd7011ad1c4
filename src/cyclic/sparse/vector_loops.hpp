#pragma once

#include "cyclic/sparse/panel.hpp"

namespace cyclic::detail {

// Some rows of a sparse matrix, or a stretch of each: row rows[r] has the entries from starts[r] up
// to ends[r]. If `ahead` is not 0, the loops prefetch for the entry so many places on.
template <class T>
struct Entries {
  Index count;
  const Index *rows, *starts, *ends, *cols;
  const T* values;
  Index ahead = 0;
};

// The loops that gain from wide vectors, as compiled for one instruction set.
template <class T>
struct VectorLoops {
  // c = alpha a b + beta c. Both panels are stored by rows, and `c` has all rows of `a`.
  void (*multiply)(T alpha, const Entries<T>& a, const Panel<const T>& b, T beta,
                   const Panel<T>& c);
  // c += alpha a^T b, or a^H b. Both panels are stored by rows.
  void (*multiply_transposed)(T alpha, const Entries<T>& a, bool conjugate, const Panel<const T>& b,
                              const Panel<T>& c);
  // Fills `to` with the listed `rows`, or if that is null with its own. Both are stored by rows.
  void (*pick)(const Panel<const T>& from, const Index* rows, const Panel<T>& to);
  // to = from + beta to. Only `to` is stored by rows, and both start with row 0.
  void (*turn)(const Panel<const T>& from, T beta, const Panel<T>& to);
};

// vector_loops.cpp defines the first. On x86-64, kernel.cmake compiles it again for the second.
template <SparseScalar T>
VectorLoops<T> baseline_loops();
template <SparseScalar T>
VectorLoops<T> avx2_loops();

// The fastest that the processor can run.
template <SparseScalar T>
VectorLoops<T> best_loops();

}  // namespace cyclic::detail
