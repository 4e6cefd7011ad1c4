#pragma once

#include "cyclic/dense/redistribute.hpp"
#include "cyclic/dense/row_major_view.hpp"

namespace cyclic {
namespace detail {

template <Distributed A>
void conjugate_in_place(A& matrix) {
  if constexpr (Eigen::NumTraits<ScalarOf<A>>::IsComplex) {
    auto local = matrix.local();
    local = local.conjugate();
  }
}

}  // namespace detail

// [transpose]
/// Sets `target` to the transpose of `source`, whatever their layouts. They may be the same matrix.
///
/// Collective: one redistribute() from the transposed_view(), with its costs and its errors.
/// Nothing is sent if `target` has the transposed() layout. To plan a transpose once and run it
/// often, give that view to a Redistribution.
template <Distributed Source, Borrowed Target>
void transpose(const Source& source, Target&& target) {
  redistribute(transposed_view(source), target);
}
// [/transpose]

/// The transpose of `source` in `distribution`, on the same grid. Collective, as above. Also throws
/// Error if the distribution does not suit the grid.
template <Distributed Source>
[[nodiscard]] DistMatrix<ScalarOf<Source>> transpose(const Source& source,
                                                     const Distribution& distribution) {
  return redistribute(transposed_view(source), distribution);
}

/// The transpose of `source`, dealt out as `source` is; see resized(). Collective, as above.
template <Distributed Source>
[[nodiscard]] DistMatrix<ScalarOf<Source>> transpose(const Source& source) {
  const Size size{source.size().cols, source.size().rows};
  return transpose(source, resized(source.layout(), size).distribution());
}

/// Sets `target` to the conjugate transpose of `source`. Collective: transpose(), and for complex
/// elements one local pass over the result.
template <Distributed Source, Borrowed Target>
void adjoint(const Source& source, Target&& target) {
  transpose(source, target);
  detail::conjugate_in_place(target);
}

/// The conjugate transpose of `source` in `distribution`. Collective, as above.
template <Distributed Source>
[[nodiscard]] DistMatrix<ScalarOf<Source>> adjoint(const Source& source,
                                                   const Distribution& distribution) {
  DistMatrix<ScalarOf<Source>> result = transpose(source, distribution);
  detail::conjugate_in_place(result);
  return result;
}

/// The conjugate transpose of `source`, dealt out as `source` is. Collective, as above.
template <Distributed Source>
[[nodiscard]] DistMatrix<ScalarOf<Source>> adjoint(const Source& source) {
  DistMatrix<ScalarOf<Source>> result = transpose(source);
  detail::conjugate_in_place(result);
  return result;
}

}  // namespace cyclic
