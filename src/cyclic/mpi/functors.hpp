#pragma once

#include <mpi.h>

#include <cmath>
#include <complex>
#include <concepts>
#include <cstddef>
#include <functional>
#include <limits>
#include <optional>

#include "cyclic/mpi/datatype.hpp"

// What a reduction can combine with, and which of those MPI already knows.
namespace cyclic::mpi {

/// The smaller of two values, by `<`; of equivalent ones, the left. For floating-point values it is
/// IEEE 754's `minimum`: NaN if either value is NaN, and -0 is smaller than +0.
struct Min {
  /// Local.
  template <class T>
  T operator()(const T& left, const T& right) const {
    if constexpr (std::floating_point<T>) {
      if (std::isunordered(left, right)) return std::numeric_limits<T>::quiet_NaN();
      if (left == right) return std::signbit(left) ? left : right;
    }
    return right < left ? right : left;
  }
};

/// The greater of two values, by `<`; of equivalent ones, the left. For floating-point values it is
/// IEEE 754's `maximum`: NaN if either value is NaN, and +0 is greater than -0.
struct Max {
  /// Local.
  template <class T>
  T operator()(const T& left, const T& right) const {
    if constexpr (std::floating_point<T>) {
      if (std::isunordered(left, right)) return std::numeric_limits<T>::quiet_NaN();
      if (left == right) return std::signbit(left) ? right : left;
    }
    return left < right ? right : left;
  }
};

// [first-valid]
/// The left value if there is one, and otherwise the right. Associative, but not commutative.
struct FirstValid {
  /// Local.
  template <class T>
  std::optional<T> operator()(const std::optional<T>& left, const std::optional<T>& right) const {
    return left ? left : right;
  }
};
// [/first-valid]

namespace detail {

// std::plus<> and std::plus<T> both add two Ts. std::plus<int> on doubles does something else.
template <class Combine, template <class> class Standard, class T>
inline constexpr bool spells = is_one_of<Combine, Standard<void>, Standard<T>>;

template <class T, class Combine>
inline constexpr bool is_commutative = requires { requires Combine::commutative; } ||
                                       (std::floating_point<T> && is_one_of<Combine, Min, Max>);

// Open MPI 4.1 saturates its vectorised sums of 8- and 16-bit integers, where C++ wraps round, and
// compares unsigned longs as if they had a sign. A user operation gets both right.
#ifdef OPEN_MPI
template <class T, class Combine>
inline constexpr bool built_in_is_faulty =
    (sizeof(T) <= 2 && spells<Combine, std::plus, T>) ||
    (is_one_of<T, unsigned long> && is_one_of<Combine, Min, Max>);
#else
template <class T, class Combine>
inline constexpr bool built_in_is_faulty = false;
#endif

}  // namespace detail

// [built-in]
/// The predefined operation that does to `T` what `Combine` does, or `MPI_OP_NULL` if the standard
/// allows none. Local.
template <class T, class Combine>
MPI_Op built_in_operation() {
  using detail::is_one_of;
  using detail::spells;
  // To MPI a plain char is text, and not a number.
  constexpr bool integer = is_one_of<T, signed char, unsigned char, short, unsigned short, int,
                                     unsigned, long, unsigned long, long long, unsigned long long>;
  constexpr bool real = integer || is_one_of<T, float, double, long double>;
  constexpr bool number = real || is_one_of<T, std::complex<float>, std::complex<double>>;
  constexpr bool logical = integer || is_one_of<T, bool>;
  constexpr bool bits = integer || is_one_of<T, std::byte>;

  if (number && spells<Combine, std::plus, T>) return MPI_SUM;
  if (number && spells<Combine, std::multiplies, T>) return MPI_PROD;
  // With a NaN among the values, MPI_MIN and MPI_MAX give different results on different ranks.
  if (integer && is_one_of<Combine, Min>) return MPI_MIN;
  if (integer && is_one_of<Combine, Max>) return MPI_MAX;
  if (logical && spells<Combine, std::logical_and, T>) return MPI_LAND;
  if (logical && spells<Combine, std::logical_or, T>) return MPI_LOR;
  if (bits && spells<Combine, std::bit_and, T>) return MPI_BAND;
  if (bits && spells<Combine, std::bit_or, T>) return MPI_BOR;
  if (bits && spells<Combine, std::bit_xor, T>) return MPI_BXOR;
  return MPI_OP_NULL;
}
// [/built-in]

}  // namespace cyclic::mpi
