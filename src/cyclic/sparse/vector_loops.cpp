// This file may be compiled twice, for two instruction sets; see kernel.cmake. The linker keeps one
// copy of any inline function that both builds leave behind, and an old processor must never get
// the new one. So everything here is private to the file, and flattened: all calls are inlined.
#define EIGEN_NO_DEBUG
#include "cyclic/sparse/vector_loops.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <type_traits>

#ifndef CYCLIC_LOOPS
#define CYCLIC_LOOPS baseline_loops
#endif

namespace cyclic::detail {
namespace {

#ifdef EIGEN_VECTORIZE_AVX
constexpr int vector_bytes = 32;
#else
constexpr int vector_bytes = 16;
#endif

template <class T>
using Real = typename Eigen::NumTraits<T>::Real;

template <class T>
constexpr bool is_complex = !std::floating_point<T>;

template <class Array>
auto as_reals(Array& array) {
  using Part = typename Array::RealScalar;
  using Parts =
      Eigen::Array<Part, Array::SizeAtCompileTime * sizeof(*array.data()) / sizeof(Part), 1>;
  using Data = std::conditional_t<std::is_const_v<Array>, const Part, Part>;
  return Parts::Map(reinterpret_cast<Data*>(array.data()));
}

// [strip]
// From Width / 2 to Width neighbours in a row, as two arrays whose sizes the compiler knows, so
// that they live in vector registers. The tail ends where the strip does, and may overlap the head.
template <class T, int Width>
struct Strip {
  using Head = Eigen::Array<T, Width - Width / 2, 1>;
  using Tail = Eigen::Array<T, Width / 2, 1>;
  Head head = Head::Zero();
  Tail tail = Tail::Zero();

  static Strip load(const T* from, Index length) {
    return {Head::Map(from), Tail::Map(from + length - Width / 2)};
  }
  void store(T* to, Index length) const {
    Head::Map(to) = head;
    Tail::Map(to + length - Width / 2) = tail;
  }
  // [/strip]

  // A real factor treats both parts of a complex number alike, and so needs no shuffling.
  void add(Real<T> factor, const Strip& other) {
    as_reals(head) += factor * as_reals(other.head);
    as_reals(tail) += factor * as_reals(other.tail);
  }
  [[nodiscard]] Strip times_i() const { return {head * T(0, 1), tail * T(0, 1)}; }
  void add_multiple(T factor, const Strip& other) {
    add(std::real(factor), other);
    if constexpr (is_complex<T>) add(factor.imag(), other.times_i());
  }
  static void prefetch(const T* from, Index length) {
    for (int col = 0; col < Width; col += 64 / sizeof(T)) __builtin_prefetch(from + col);
    __builtin_prefetch(from + length - 1);
  }
};

// Eight of the sixteen vector registers of x86-64. The complex loops hold two strips.
template <class T>
constexpr int widest = (is_complex<T> ? 4 : 8) * vector_bytes / sizeof(T);

// Calls `visit(col, length)` for strips that cover `width` columns. None is too short for a Strip.
template <class T, int Width, class Visit>
void for_each_strip(Index width, Visit visit) {
  if constexpr (Width < widest<T>) {
    visit(0, Width == 1 ? 1 : width);
  } else {
    for (Index col = 0, length = 0; col < width; col += length) {
      length = width - col;
      if (length > Width) length = length < Width + Width / 2 ? length - Width / 2 : Width;
      visit(col, length);
    }
  }
}

// The first entry that has none to prefetch for. Rows of one cache line arrive in time anyway.
template <int Width, class T>
Index end_of_prefetching(const Entries<T>& a) {
  return Width * sizeof(T) > 64 && a.ahead > 0 ? a.ends[a.count - 1] - a.ahead : 0;
}

// [kernel]
template <int Width, class T>
[[gnu::flatten]] void multiply(T alpha, Entries<T> a, Panel<const T> b, T beta, Panel<T> c) {
  using Sum = Strip<T, Width>;
  const Index early = end_of_prefetching<Width>(a);
  for (Index r = 0; r < a.count; ++r) {
    for_each_strip<T, Width>(c.width, [&](Index col, Index length) {
      T* c_row = c.row(a.rows[r]) + col;
      if (early > 0) Sum::prefetch(c_row, length);
      Sum sum;
      Sum of_imaginary_parts;
      for (Index at = a.starts[r]; at < a.ends[r]; ++at) {
        if (early > 0 && at < early) Sum::prefetch(b.row(a.cols[at + a.ahead]) + col, length);
        const Sum b_row = Sum::load(b.row(a.cols[at]) + col, length);
        sum.add(std::real(a.values[at]), b_row);
        if constexpr (is_complex<T>) of_imaginary_parts.add(a.values[at].imag(), b_row);
      }
      if constexpr (is_complex<T>) sum.add(1, of_imaginary_parts.times_i());
      Sum result;
      result.add_multiple(alpha, sum);
      if (beta != T{0}) result.add_multiple(beta, Sum::load(c_row, length));
      result.store(c_row, length);
    });
  }
}
// [/kernel]

// Here it is the row of b that stays in registers, while its multiples go to rows of c.
template <int Width, class T>
[[gnu::flatten]] void multiply_transposed(T alpha, Entries<T> a, bool conjugate, Panel<const T> b,
                                          Panel<T> c) {
  using Sum = Strip<T, Width>;
  const Index early = end_of_prefetching<Width>(a);
  for (Index r = 0; r < a.count; ++r) {
    if (a.starts[r] == a.ends[r]) continue;
    for_each_strip<T, Width>(c.width, [&](Index col, Index length) {
      Sum term;
      Sum i_term;
      term.add_multiple(alpha, Sum::load(b.row(a.rows[r]) + col, length));
      if constexpr (is_complex<T>) i_term.add(conjugate ? -1 : 1, term.times_i());
      for (Index at = a.starts[r], end = a.ends[r]; at < end; ++at) {
        if (early > 0 && at < early) Sum::prefetch(c.row(a.cols[at + a.ahead]) + col, length);
        T* c_row = c.row(a.cols[at]) + col;
        Sum sum = Sum::load(c_row, length);
        sum.add(std::real(a.values[at]), term);
        if constexpr (is_complex<T>) sum.add(a.values[at].imag(), i_term);
        sum.store(c_row, length);
      }
    });
  }
}

// The processor does not foresee the reads of a strip that is cut from wider rows.
template <int Width, class T>
[[gnu::flatten]] void pick(Panel<const T> from, const Index* rows, Panel<T> to) {
  using Row = Strip<T, Width>;
  constexpr Index ahead = 16;
  const Index early = from.stride > from.width ? to.end - ahead : to.first;
  const auto source = [&](Index row) { return from.row(rows ? rows[row - to.first] : row); };
  for (Index row = to.first; row < to.end; ++row) {
    for_each_strip<T, Width>(to.width, [&](Index col, Index length) {
      if (row < early) Row::prefetch(source(row + ahead) + col, length);
      Row::load(source(row) + col, length).store(to.row(row) + col, length);
    });
  }
}

// Calls `run` with the narrowest Width that holds `width` columns, or else the widest.
template <int Width, class Run>
void with_width(Index width, Run run) {
  if constexpr (Width > 1) {
    if (width <= Width / 2) return with_width<Width / 2>(width, run);
  }
  run(std::integral_constant<int, Width>());
}

// A square of one vector a side is turned in registers. The edges go one element at a time.
template <class T>
[[gnu::flatten]] void turn(const Panel<const T>& source, T beta, const Panel<T>& target) {
  constexpr int side = vector_bytes / sizeof(T);
  using Square = Eigen::Matrix<T, side, side>;
  const Panel<const T> from = source;
  const Panel<T> to = target;
  const auto turn_square = [&](Index row, Index col) {
    Square square = Square::Map(from.row(row) + col * from.step, Eigen::OuterStride<>(from.step));
    square.transposeInPlace();
    auto place = Square::Map(to.row(row) + col, Eigen::OuterStride<>(to.stride));
    if (beta != T{0}) square += beta * place;
    place = square;
  };
  const Index rows = to.end / side * side;
  const Index cols = to.width / side * side;
  // Thin blocks, long on the panel's long side, use up each cache line while it is at hand.
  const Index height = rows >= cols ? 128 : side;
  const Index length = rows >= cols ? std::max(8, side) : 128;
  for (Index top = 0; top < rows; top += height) {
    for (Index left = 0; left < cols; left += length) {
      for (Index row = top; row < std::min(top + height, rows); row += side) {
        for (Index col = left; col < std::min(left + length, cols); col += side)
          turn_square(row, col);
      }
    }
  }
  const auto turn_one = [&](Index row, Index col) {
    const T value = from.row(row)[col * from.step];
    to.row(row)[col] = beta == T{0} ? value : value + beta * to.row(row)[col];
  };
  for (Index col = cols; col < to.width; ++col) {
    for (Index row = 0; row < rows; ++row) turn_one(row, col);
  }
  for (Index row = rows; row < to.end; ++row) {
    for (Index col = 0; col < to.width; ++col) turn_one(row, col);
  }
}

}  // namespace

template <SparseScalar T>
VectorLoops<T> CYCLIC_LOOPS() {
  return {
      [](T alpha, const Entries<T>& a, const Panel<const T>& b, T beta, const Panel<T>& c) {
        with_width<widest<T>>(c.width,
                              [&](auto width) { multiply<width()>(alpha, a, b, beta, c); });
      },
      [](T alpha, const Entries<T>& a, bool conjugate, const Panel<const T>& b, const Panel<T>& c) {
        with_width<widest<T>>(
            c.width, [&](auto width) { multiply_transposed<width()>(alpha, a, conjugate, b, c); });
      },
      [](const Panel<const T>& from, const Index* rows, const Panel<T>& to) {
        with_width<widest<T>>(to.width, [&](auto width) { pick<width()>(from, rows, to); });
      },
      turn<T>};
}

#define CYCLIC_COMPILE(T) template VectorLoops<T> CYCLIC_LOOPS();
CYCLIC_FOR_SPARSE_SCALARS(CYCLIC_COMPILE)

}  // namespace cyclic::detail
