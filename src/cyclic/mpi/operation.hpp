#pragma once

#include <mpi.h>

#include <concepts>
#include <cstddef>
#include <cstring>
#include <type_traits>

#include "cyclic/mpi/functors.hpp"
#include "cyclic/mpi/owned.hpp"

namespace cyclic::mpi {

/// An owned user operation.
using Operation = Owned<MPI_Op, MPI_Op_free>;

/// A functor that makes one `T` of two. It must be associative, must not throw or communicate, and
/// can have no state, since MPI passes none to a callback: a lambda must capture nothing.
///
/// Its left argument always comes from lower ranks. A functor that does not care can say so with
/// `static constexpr bool commutative = true`, which leaves MPI a wider choice of algorithms.
template <class Combine, class T>
concept Combines = std::is_empty_v<Combine> && std::default_initializable<Combine> &&
                   std::is_invocable_r_v<T, Combine, const T&, const T&>;

/// Makes a user operation. Local. Throws Error unless MPI is running.
Operation make_operation(MPI_User_function* callback, bool commutative);

namespace detail {

// Where a datatype's items lie in a buffer: item k has data from k * step + first, for `length`.
struct ItemBytes {
  MPI_Aint step = 0;
  MPI_Aint first = 0;
  MPI_Aint length = 0;
};

ItemBytes item_bytes(MPI_Datatype type);

// NOLINTBEGIN(readability-non-const-parameter): MPI fixes a callback's signature.
// [callback]
// MPI's scratch buffers may stop at the last item's last datum, short of the padding that a whole T
// has, and need not be aligned. So items are copied out and back, and only as far as their data go.
template <class T, class Combine>
void combine_items(void* in, void* in_out, int* count, MPI_Datatype* type) noexcept {
  const auto combine_all = [=](MPI_Aint step, MPI_Aint first, MPI_Aint length) {
    for (MPI_Aint item = 0, items = *count; item < items; ++item) {
      std::byte* const lower = static_cast<std::byte*>(in) + item * step + first;
      std::byte* const higher = static_cast<std::byte*>(in_out) + item * step + first;
      T left{};
      T right{};
      std::memcpy(reinterpret_cast<std::byte*>(&left) + first, lower, length);
      std::memcpy(reinterpret_cast<std::byte*>(&right) + first, higher, length);
      const T result = static_cast<T>(Combine{}(left, right));
      std::memcpy(higher, reinterpret_cast<const std::byte*>(&result) + first, length);
    }
  };
  const ItemBytes bytes = item_bytes(*type);
  // Given a constant length, the compiler turns the copies into plain loads and stores.
  if (bytes.length == sizeof(T)) return combine_all(bytes.step, 0, sizeof(T));
  combine_all(bytes.step, bytes.first, bytes.length);
}
// [/callback]
// NOLINTEND(readability-non-const-parameter)

}  // namespace detail

// [operation-of]
/// The `MPI_Op` that applies `Combine` to items of `datatype_of<T>()`. Do not free it.
///
/// It is the built_in_operation() if there is one that works. Otherwise it is made at the first
/// call for this `T` and `Combine`, and freed as `MPI_Finalize` starts; such a one also works with
/// any other datatype that describes members of a `T`, whatever its extent. Local.
template <class T, Combines<T> Combine>
MPI_Op operation_of() {
  MPI_Op built_in = built_in_operation<T, Combine>();
  if (built_in != MPI_OP_NULL && !detail::built_in_is_faulty<T, Combine>) return built_in;
  constexpr bool commutative = detail::is_commutative<T, Combine>;
  // Each instantiation has a static of its own, so this cache is keyed by both T and Combine.
  static const Operation made = make_operation(detail::combine_items<T, Combine>, commutative);
  return made.get();
}
// [/operation-of]

}  // namespace cyclic::mpi
