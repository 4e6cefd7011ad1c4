#pragma once

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <string>

#include "cyclic/io/market_entry.hpp"

namespace cyclic::detail {

// Turns entries into the lines of a Matrix Market file. It needs no MPI.
template <class T>
class MarketPrinter {
 public:
  explicit MarketPrinter(MarketHeader header) : header_(std::move(header)) {}

  // Prints the entry unless the symmetry implies it. Throws Error if the file cannot hold it.
  void add(Index row, Index col, T value) {
    using enum MarketHeader::Symmetry;
    if (header_.field == MarketHeader::Field::Pattern) value = T(1);
    if (header_.symmetry != General) {
      if constexpr (std::integral<T>) require_mirror_image(value, header_.symmetry);
      if (row > col) asymmetry += fingerprint(row, col, value);
      if (row < col) asymmetry -= fingerprint(col, row, mirrored(value, header_.symmetry));
      require(
          row != col || header_.symmetry == Symmetric || value == mirrored(value, header_.symmetry),
          "the symmetry does not allow ", value, " at ", GlobalIndex{row, col});
      if (row < col || (row == col && header_.symmetry == SkewSymmetric)) return;
    }
    if (header_.format == MarketHeader::Format::Coordinate) {
      print(row + 1);
      print(col + 1);
    }
    print_value(value);
    text.back() = '\n';
    ++lines;
  }

  std::string text;
  Index lines = 0;
  // Over all ranks this adds up to 0 if the triangles mirror each other. Otherwise it does so only
  // by a chance of 1 in 2^64, and no entry has had to travel to meet its mirror image.
  std::uint64_t asymmetry = 0;

 private:
  // With no precision given, to_chars prints the shortest text that reads back as `number`.
  template <class Number>
  void print(Number number) {
    std::array<char, 32> digits;
    text.append(digits.data(),
                std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
    text += ' ';
  }

  void print_value(T value) {
    using enum MarketHeader::Field;
    if constexpr (std::integral<T>) {
      if (header_.field != Pattern) print(value);
    } else if (header_.field == Integer) {
      const auto real = std::real(value);
      require(real == std::floor(real) && std::abs(real) < 0x1p63, value,
              " is not a 64-bit integer");
      print(static_cast<Index>(real));
    } else if (header_.field != Pattern) {
      print(std::real(value));
      if (header_.field == Complex) print(std::imag(value));
    }
  }

  static std::uint64_t fingerprint(Index row, Index col, T value) {
    if (value == T(0)) return 0;  // A stored zero needs no partner.
    const auto bits = [](double part) {
      return part == 0 || std::isnan(part) ? Index{part != 0} : std::bit_cast<Index>(part);
    };
    std::array words{row, col, bits(std::real(value)), bits(std::imag(value))};
    if constexpr (std::integral<T>) words[2] = value;
    return std::hash<std::string_view>{}(
        {reinterpret_cast<const char*>(words.data()), sizeof words});
  }

  MarketHeader header_;
};

}  // namespace cyclic::detail
