#include "cyclic/mpi/external32.hpp"

#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>

#include "cyclic/layout/error.hpp"
#include "cyclic/mpi/decode.hpp"

namespace cyclic::mpi {
namespace {

// A run of numbers, where a complex value counts as two.
struct Numbers {
  Index displacement;
  Index count;
  Index native_size;
  Index external_size;
  bool sign_extends;  // It is signed, and shorter in external32.
};

Numbers numbers_in(const TypeRun& run) {
  const auto named = [&](const char* part) { return run.name.contains(part); };
  const Index parts = named("COMPLEX") ? 2 : 1;
  const Index size = run.value_size / parts;
  require(size <= 8 && !named("LONG_DOUBLE") && !named("Fortran*"), "cannot convert ", run.name,
          " to or from external32");
  Numbers numbers{run.displacement, run.count * parts, size, size, run.name == "MPI_LONG"};
  if (run.name == "MPI_LONG" || run.name == "MPI_UNSIGNED_LONG") numbers.external_size = 4;
  if (run.name == "MPI_WCHAR") numbers.external_size = 2;
  return numbers;
}

// Calls `convert(numbers, address)` for each number, in the order of the message.
template <class Convert>
void for_each_number(const void* data, Index count, MPI_Datatype type, const Convert& convert) {
  const TypeMap map = type_map(type, std::numeric_limits<Index>::max());
  std::vector<Numbers> runs;
  for (const TypeRun& run : map.runs) runs.push_back(numbers_in(run));
  for (Index item = 0; item < count; ++item) {
    // As an integer, since `data` may be MPI_BOTTOM.
    const Index start = reinterpret_cast<std::intptr_t>(data) + item * map.bounds.extent;
    for (const Numbers& run : runs) {
      for (Index k = 0; k < run.count; ++k)
        convert(run, reinterpret_cast<void*>(start + run.displacement + k * run.native_size));
    }
  }
}

// Where the `size` least significant bytes of `bits` lie.
void* low_bytes(std::uint64_t& bits, Index size) {
  return reinterpret_cast<std::byte*>(&bits) +
         (std::endian::native == std::endian::big ? 8 - size : 0);
}

// What `bits` becomes if all but its last `size` bytes are dropped and then filled in again.
std::uint64_t widened(std::uint64_t bits, Index size, bool is_signed) {
  const Index dropped = 64 - 8 * size;
  return is_signed ? static_cast<std::int64_t>(bits << dropped) >> dropped
                   : bits << dropped >> dropped;
}

}  // namespace

Index external32_size(Index count, MPI_Datatype type) {
  Index size = 0;
  for (const TypeRun& run : type_map(type, std::numeric_limits<Index>::max()).runs) {
    const Numbers numbers = numbers_in(run);
    size += numbers.count * numbers.external_size;
  }
  return TypeBounds{.size = size, .extent = size, .true_extent = size}.span(count).size();
}

std::vector<std::byte> to_external32(const void* data, Index count, MPI_Datatype type) {
  std::vector<std::byte> bytes(external32_size(count, type));
  auto next = bytes.begin();
  for_each_number(data, count, type, [&](const Numbers& run, const void* number) {
    std::uint64_t bits = 0;
    std::memcpy(low_bytes(bits, run.native_size), number, run.native_size);
    bits = widened(bits, run.native_size, run.sign_extends);
    require(widened(bits, run.external_size, run.sign_extends) == bits, "the value ",
            static_cast<std::int64_t>(bits), " does not fit the ", run.external_size,
            " bytes that external32 gives its type");
    for (Index k = run.external_size - 1; k >= 0; --k)
      *next++ = static_cast<std::byte>(bits >> 8 * k);
  });
  return bytes;
}

void from_external32(std::span<const std::byte> bytes, void* data, Index count, MPI_Datatype type) {
  const Index size = external32_size(count, type);
  require(std::ssize(bytes) == size, count, " items take ", size,
          " bytes in external32, but there are ", bytes.size());
  auto next = bytes.begin();
  for_each_number(data, count, type, [&](const Numbers& run, void* number) {
    std::uint64_t bits = 0;
    for (Index k = 0; k < run.external_size; ++k)
      bits = bits << 8 | std::to_integer<unsigned>(*next++);
    bits = widened(bits, run.external_size, run.sign_extends);
    std::memcpy(number, low_bytes(bits, run.native_size), run.native_size);
  });
}

}  // namespace cyclic::mpi
