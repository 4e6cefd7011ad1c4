#pragma once

#include <type_traits>

#include "cyclic/sparse/kernel.hpp"
#include "cyclic/sparse/planned_spmm.hpp"
#include "cyclic/sparse/slab_view.hpp"

namespace cyclic {

/// How spmm() is to work.
struct SpmmOptions {
  SpmmAlgorithm algorithm = SpmmAlgorithm::Auto;  ///< Which way.
  Index slab = default_slab;  ///< The rows in a slab. Fewer take less memory and more messages.
};

/// The bytes that one product sends between ranks, summed over all of them.
struct SpmmTraffic {
  SpmmAlgorithm algorithm =
      SpmmAlgorithm::Auto;  ///< Whose traffic this is; never Auto once filled.
  Index a_bytes = 0;        ///< Rows of A, compressed.
  Index b_bytes = 0;        ///< Elements of B.
  Index c_bytes = 0;        ///< Partial sums and elements of C.
  Index setup_bytes = 0;    ///< Counts and lists of rows. PlannedSpmm::run() sends none of these.

  /// All four together.
  [[nodiscard]] Index bytes() const { return a_bytes + b_bytes + c_bytes + setup_bytes; }
};

/// The algorithm that spmm() would use for these arguments, and exactly what it would send when
/// asked for by name outside the checked mode, apart from the few small reductions that confirm
/// allocations of 8 MiB or more. No element of B or C is needed, so a Placement will
/// do for either.
///
/// Collective: one small reduction, and at most a few passes over the tile's rows and columns.
/// Throws as spmm() does.
template <SparseScalar T>
SpmmTraffic predict_spmm(Op op, const DistSparseMatrix<T>& a, const Placement& b,
                         const Placement& c, SpmmOptions options = {});

/// C = alpha op(A) B + beta C for a sparse A, and returns the algorithm that it used.
///
/// B and C may be matrices or views in any layout, on any grids of A's ranks, and may overlap. If
/// `beta` is 0, C is not read. For many products with one A, keep a PlannedSpmm.
///
/// Collective; predict_spmm() gives the traffic. Operands in the working_layouts() are used where
/// they lie, and the slab forms then need scratch memory for a few slabs. They do copy a B that is
/// stored by columns, and with a transposed A such a C too. The transposed outer panel sums in a
/// whole C, its own unless C is `[*,*]`. The transposed inner panel keeps two indices for each row
/// of the tile, and makes its slabs at least as large as one column of B. Throws Error on every
/// rank if the sizes or the grids' ranks do not match or the slab is below 1, and in the checked
/// mode if the ranks disagree on anything but the scalars' values. Outside that mode, a rank throws
/// as soon as it is sent data for other layouts than its own. All ranks throw if one has no memory
/// for a copy of an operand.
template <SparseScalar T>
SpmmAlgorithm spmm(Op op, std::type_identity_t<T> alpha, const DistSparseMatrix<T>& a,
                   const std::type_identity_t<Operand<const T>>& b, std::type_identity_t<T> beta,
                   const std::type_identity_t<Operand<T>>& c, SpmmOptions options = {});

}  // namespace cyclic
