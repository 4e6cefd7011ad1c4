#pragma once

#include <complex>
#include <limits>
#include <type_traits>

#include "cyclic/io/fields.hpp"
#include "cyclic/io/market_header.hpp"
#include "cyclic/io/scalars.hpp"

namespace cyclic {
namespace detail {

// Files count from 1, and the library from 0.
inline Index parse_index(Fields& fields, const char* what, Index length) {
  const Index index = fields.number<Index>(what);
  if (index >= 1 && index <= length) return index - 1;
  throw Error(concat(what, ' ', index, " is outside 1 to ", length,
                     index == 0 ? "; Matrix Market counts from 1" : ""));
}

// The negation of the least Index overflows.
inline void require_mirror_image(Index value, MarketHeader::Symmetry symmetry) {
  require(value != std::numeric_limits<Index>::min() ||
              symmetry != MarketHeader::Symmetry::SkewSymmetric,
          "the mirror image of ", value, " is too large for 64 bits");
}

template <class T>
T parse_value(Fields& fields, const MarketHeader& header) {
  using enum MarketHeader::Field;
  if (header.field == Pattern) return T(1);
  if constexpr (std::is_integral_v<T>) {
    const Index value = fields.number<Index>("the value");
    require_mirror_image(value, header.symmetry);
    return value;
  } else {
    using Part = decltype(std::real(T()));
    if (header.field == Integer) {  // Of either signedness: SciPy writes values up to 2^64 - 1.
      return T(fields.is_next_negative()
                   ? static_cast<Part>(fields.number<Index>("the integer"))
                   : static_cast<Part>(fields.number<std::uint64_t>("the integer")));
    }
    const Part real = fields.number<Part>("the value");
    if constexpr (ComplexScalar<T>) {
      if (header.field == Complex) return {real, fields.number<Part>("the imaginary part")};
    }
    return T(real);
  }
}

inline const char* form_of_entry(const MarketHeader& header) {
  const bool complex = header.field == MarketHeader::Field::Complex;
  if (header.format == MarketHeader::Format::Array) {
    return complex ? "a real and an imaginary part" : "one value, going down each column in turn";
  }
  if (header.field == MarketHeader::Field::Pattern) return "a row and a column";
  return complex ? "a row, a column and two parts" : "a row, a column and one value";
}

}  // namespace detail

// [entry]
/// One line of data, with indices counted from 0; an array's line has none, and gets (0,0).
/// Local. Throws an Error that names the cause, but not the line.
template <class T>
Triplet<T> parse_entry(Fields& fields, const MarketHeader& header) {
  Triplet<T> entry{};
  const bool has_indices = header.format == MarketHeader::Format::Coordinate;
  if (has_indices) {
    entry.row = detail::parse_index(fields, "the row", header.size.rows);
    entry.col = detail::parse_index(fields, "the column", header.size.cols);
  }
  entry.value = detail::parse_value<T>(fields, header);
  if (!fields.done()) {
    throw Error(concat(excerpt(fields.word()), " is one field too many; by the banner, a line has ",
                       detail::form_of_entry(header)));
  }
  if (header.symmetry == MarketHeader::Symmetry::SkewSymmetric && has_indices) {
    require(entry.row != entry.col || entry.value == T(0),
            "a skew-symmetric matrix has only zeros on its diagonal");
  }
  return entry;
}
// [/entry]

// [mirrored]
/// What `symmetry` puts at (j,i) when (i,j) holds `value`. Local.
template <class T>
T mirrored(T value, MarketHeader::Symmetry symmetry) {
  if (symmetry == MarketHeader::Symmetry::SkewSymmetric) return -value;
  if constexpr (ComplexScalar<T>) {
    if (symmetry == MarketHeader::Symmetry::Hermitian) return std::conj(value);
  }
  return value;
}
// [/mirrored]

}  // namespace cyclic
