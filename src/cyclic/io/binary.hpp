#pragma once

#include <complex>
#include <cstdint>
#include <filesystem>

#include "cyclic/dense/redistribute.hpp"
#include "cyclic/io/memory.hpp"

// Dense matrices in Cyclic's own binary format, which docs/reference/files.md describes. A file
// does not record the layout or the number of ranks, so any job can read it back, bit for bit.
namespace cyclic {

/// The type of a binary file's elements. The numbers are part of the format.
enum class BinaryScalar : std::uint32_t {
  Float = 1,          ///< `float`
  Double = 2,         ///< `double`
  ComplexFloat = 3,   ///< `std::complex<float>`
  ComplexDouble = 4,  ///< `std::complex<double>`
  Int32 = 5,          ///< A signed integer of 32 bits.
  Int64 = 6,          ///< A signed integer of 64 bits.
};

/// What a binary file holds.
struct BinaryHeader {
  BinaryScalar scalar = BinaryScalar::Double;  ///< The type of an element.
  Size size;                                   ///< Of the matrix.
};

/// The header alone. Collective: two small reductions. Throws an Error that names the file, on
/// every rank, if it is missing, in another format, of a later version, or of the wrong length.
BinaryHeader read_binary_header(const std::filesystem::path& path, const Grid& grid);

namespace detail {

template <class T>
constexpr BinaryScalar binary_scalar() {
  if constexpr (std::signed_integral<T>) {
    static_assert(sizeof(T) == 4 || sizeof(T) == 8, "integers in a file have 32 or 64 bits");
    return sizeof(T) == 4 ? BinaryScalar::Int32 : BinaryScalar::Int64;
  } else if constexpr (std::same_as<T, float> || std::same_as<T, double>) {
    return sizeof(T) == 4 ? BinaryScalar::Float : BinaryScalar::Double;
  } else {
    static_assert(std::same_as<T, std::complex<float>> || std::same_as<T, std::complex<double>>);
    return sizeof(T) == 8 ? BinaryScalar::ComplexFloat : BinaryScalar::ComplexDouble;
  }
}

// The layout for a file's matrix, once it is known to have the right type and to fit in memory.
Layout layout_to_read(const std::filesystem::path& path, const Grid& grid,
                      const Distribution& distribution, BinaryScalar scalar);
void read_elements(const std::filesystem::path& path, const Placement& matrix, RawTarget local);
void write_elements(const std::filesystem::path& path, const Placement& matrix, RawSource local,
                    BinaryScalar scalar);

}  // namespace detail

/// Writes `matrix`, which may be any view, a panel at a time, so scratch memory is bounded.
///
/// Collective: each panel is redistributed, and each rank writes its block. Throws Error on every
/// rank, and leaves an existing file untouched, if writing fails or `path` has the suffix of a
/// compressed file; see replace_file().
template <Distributed A>
void write_binary(const std::filesystem::path& path, const A& matrix) {
  detail::write_elements(path, matrix, raw_source(matrix), detail::binary_scalar<ScalarOf<A>>());
}

/// Reads a matrix into any distribution, in the same way. Collective. Throws as
/// read_binary_header() and require_room() do, and if the file's elements are not of type `T`.
template <class T>
DistMatrix<T> read_binary(const std::filesystem::path& path, const Grid& grid,
                          const Distribution& distribution = {}) {
  constexpr BinaryScalar scalar = detail::binary_scalar<T>();
  const Layout layout = detail::layout_to_read(path, grid, distribution, scalar);
  auto matrix =
      detail::construct_together(grid.private_comm(), path.string() + ": the matrix",
                                 [&] { return DistMatrix<T>(grid, layout, ForOverwrite{}); });
  detail::read_elements(path, matrix, raw_local(matrix));
  return matrix;
}

}  // namespace cyclic
