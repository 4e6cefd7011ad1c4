#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <ostream>

#include "cyclic/dense/block_copy.hpp"
#include "cyclic/dense/dist_matrix.hpp"
#include "cyclic/dense/run_datatypes.hpp"

namespace cyclic {

/// The caller's part of `matrix`, as bytes. Local.
template <Distributed A>
auto raw_local(A& matrix) {
  auto local = matrix.local();
  using Byte = std::conditional_t<std::is_const_v<std::remove_pointer_t<decltype(local.data())>>,
                                  const std::byte, std::byte>;
  return RawMatrix<Byte>{reinterpret_cast<Byte*>(local.data()), sizeof(ScalarOf<A>),
                         local.rowStride(), local.colStride()};
}

/// The same, to read. Local.
template <Distributed A>
RawSource raw_source(const A& matrix) {
  const auto raw = raw_local(matrix);
  return {raw.data, raw.element_size, raw.row_stride, raw.col_stride};
}

/// A layout on `grid`. Local, except in the checked mode: there it is collective, so that a bad
/// distribution on one rank throws Error on all of them.
Layout agreed_layout(const Grid& grid, Size size, const Distribution& distribution);

namespace detail {

// The uninitialized result of a collective call. Collective: it throws on every rank, or on none.
template <class T>
DistMatrix<T> allocate_result(const Grid& grid, Size size, const Distribution& distribution) {
  const Layout layout = agreed_layout(grid, size, distribution);
  std::optional<DistMatrix<T>> result;
  grid.get_monitor().allocate(size.elements(), sizeof(T),
                              [&] { result.emplace(grid, layout, ForOverwrite{}); });
  return std::move(*result);
}

}  // namespace detail

/// The ways to carry out a plan. All send the same elements between the same ranks.
enum class Transport {
  SharedMemory,  ///< The default: Pipelined, but within a node through Grid::channels().
  Pipelined,     ///< Small tiles through small buffers, as messages: run_pipelined().
  Alltoallv,     ///< Everything packed at once, and one collective: run_alltoallv().
  Datatypes,     ///< No packing, and one `MPI_Alltoallw`: run_datatypes().
};

/// Prints `shared-memory`, `pipelined`, `alltoallv` or `datatypes`.
std::ostream& operator<<(std::ostream& out, Transport transport);

/// A redistribution that is planned once and run often. It keeps its plan, buffers and datatypes,
/// and serves any matrices that have the two layouts. It can be moved, not copied.
class Redistribution {
 public:
  /// Plans the way from one placement to another; a matrix or a view will do for either, and is not
  /// kept. Every rank gives the same `transport`. Local, except for one small reduction in the
  /// checked mode. Throws as redistribute() does.
  Redistribution(const Placement& from, const Placement& to,
                 Transport transport = Transport::SharedMemory);

  /// What the caller sends, receives and keeps. Local.
  [[nodiscard]] const Plan& plan() const { return plan_; }

  /// Copies `source` into `target`. Collective, as redistribute() is. Throws Error unless both have
  /// the planned layouts on the planned ranks: on every rank, if all give the same layouts or the
  /// checked mode is on.
  template <Distributed Source, Borrowed Target>
    requires std::same_as<ScalarOf<Source>, ScalarOf<Target>>
  void run(const Source& source, Target&& target) {
    begin_run(source, target, sizeof(ScalarOf<Source>));
    run_bytes(raw_source(source), raw_local(target));
  }

  /// run() for the caller's two local matrices in any storage order, which must have the planned
  /// local sizes. Collective, but with the first two Transports a rank whose plan() neither sends
  /// nor receives may leave it out. Does not check the local matrices.
  void run_bytes(RawSource source, RawTarget target);

 private:
  friend void redistribute_bytes(const Placement& from, RawSource source, const Placement& to,
                                 RawTarget target);

  struct Unplanned {};

  Redistribution(Placement from, Placement to, Transport transport, Unplanned /*unused*/);
  void begin_run(const Placement& from, const Placement& to, Index element_size) const;
  void run_transport(RawSource source, RawTarget target);

  Placement from_;
  Placement to_;
  Transport transport_;
  detail::Fingerprint fingerprint_;
  Plan plan_;
  TransferTypes types_;
  PackBuffer packed_;
  Index reserved_element_size_ = 0;  // What `packed_` was sized for, with Transport::Alltoallv.
  PackBuffer saved_source_;
};

/// redistribute() for any element type; the templates below only add the types.
void redistribute_bytes(const Placement& from, RawSource source, const Placement& to,
                        RawTarget target);

/// Copies `source` into `target`, whatever their layouts. They may be views, may overlap, and may
/// be on different grids of the same ranks.
///
/// Collective. Each rank receives exactly the elements that it needs and does not hold, straight
/// from an owner; see make_plan() and run_pipelined() for the costs. Throws Error on every rank if
/// the sizes or the grids' ranks differ, and in the checked mode if the ranks disagree on a layout.
/// Outside that mode, a rank throws Error as soon as it is sent data for other layouts than its
/// own.
template <Distributed Source, Borrowed Target>
  requires std::same_as<ScalarOf<Source>, ScalarOf<Target>>
void redistribute(const Source& source, Target&& target) {
  redistribute_bytes(source, raw_source(source), target, raw_local(target));
}

/// A copy of `source` in another distribution, on the same grid. Collective, as above. Also throws
/// Error on every rank if the distribution does not suit the grid, or the copy does not fit in some
/// rank's memory. From 8 MiB on, that takes one small reduction.
template <Distributed Source>
[[nodiscard]] DistMatrix<ScalarOf<Source>> redistribute(const Source& source,
                                                        const Distribution& distribution) {
  auto target =
      detail::allocate_result<ScalarOf<Source>>(source.grid(), source.size(), distribution);
  redistribute(source, target);
  return target;
}

}  // namespace cyclic
