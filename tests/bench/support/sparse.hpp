#pragma once

#include <Eigen/SparseCore>
#include <cstdlib>
#include <filesystem>
#include <limits>
#include <memory>
#include <set>

#include "bench/support/bench.hpp"
#include "course/matrix_archive/matrix_input.hpp"
#include "cyclic/dense/row_major_view.hpp"
#include "cyclic/io/compression.hpp"
#include "cyclic/mpi/reduce.hpp"
#include "cyclic/sparse/generators.hpp"
#include "cyclic/sparse/spmm.hpp"

// What the benchmarks of the sparse product share: matrices, operands and the check.
namespace cyclic::bench {

using Complex = std::complex<double>;

template <class T>
inline constexpr bool is_complex = !std::floating_point<T>;

template <class T>
inline constexpr const char* type_name = "complex";
template <>
inline constexpr const char* type_name<float> = "float";
template <>
inline constexpr const char* type_name<double> = "double";

/// A sparse matrix to multiply by.
template <class T>
struct SparseCase {
  std::string name;       ///< As in `stencil`, or a file's.
  std::string kind;       ///< `generated` or `file`, and the scalar type.
  DistSparseMatrix<T> a;  ///< The matrix.
};

/// Calls `visit` for a 7-point stencil and for 16 uniform and 16 R-MAT draws a row, each with about
/// 2^`scale` rows. Only R-MAT's number is round.
template <class T, class Visit>
void for_generated(const Grid& grid, int scale, Partition partition, const Visit& visit) {
  const std::string kind = concat("generated, ", type_name<T>);
  const Index side = Index{1} << scale;
  const Index n = side - side / 13;
  visit(SparseCase<T>{"stencil", kind, stencil_matrix<T>(grid, {41, 39, n / 1599}, partition)});
  visit(SparseCase<T>{"random", kind, random_matrix<T>(grid, {n, n}, 16 * n, 1, partition)});
  visit(SparseCase<T>{"R-MAT", kind, rmat_matrix<T>(grid, scale, 16 * side, 1, partition)});
}

/// Calls `visit` for each .mtx file, compressed file and archive in the directory that
/// CYCLIC_MATRICES names, if it is set.
template <class Visit>
void for_files(const Grid& grid, Partition partition, const Visit& visit) {
  const char* folder = std::getenv("CYCLIC_MATRICES");
  if (folder == nullptr) return;
  require(std::filesystem::is_directory(folder), "CYCLIC_MATRICES is not a folder: ", folder);
  std::set<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const bool is_compressed = !cyclic::detail::find_compressed_suffix(entry.path()).empty();
    if (is_compressed || entry.path().extension() == ".mtx") files.insert(entry.path());
  }
  require(!files.empty(), "CYCLIC_MATRICES has no .mtx file: ", folder);
  for (const std::filesystem::path& file : files) {
    const MatrixInput input(file, grid);
    std::string name = file.filename();
    name.resize(name.size() - cyclic::detail::find_compressed_suffix(file).size());
    if (name.ends_with(".mtx")) name = std::filesystem::path(name).stem();
    const auto read = [&]<class T>(T /*type*/) {
      visit(SparseCase<T>{name, concat("file, ", type_name<T>),
                          read_sparse<T>(input.get_file(), grid, partition)});
    };
    const bool complex =
        read_market_header(input.get_file(), grid).field == MarketHeader::Field::Complex;
    complex ? read(Complex()) : read(0.0);
  }
}

/// The product op(A) B for a B whose column j is u + j v. Two plain sums over the entries then give
/// every element of C, with none of the code that is timed.
template <class T>
class KnownProduct {
 public:
  /// Collective. `op` is not Adjoint.
  KnownProduct(Op op, const DistSparseMatrix<T>& a)
      : au_(op_layout(op, a.layout()).size().rows), av_(au_.size()), weight_(au_.size()) {
    for (auto [row, col, value] : a.local().triplets()) {
      if (op != Op::Plain) std::swap(row, col);
      au_[row] += Complex(value) * Complex(b(col, 0));
      av_[row] += Complex(value) * Complex(b(col, 1) - b(col, 0));
      weight_[row] += std::abs(value);
    }
    mpi::all_reduce(std::span(au_), std::plus{}, a.grid().comm());
    mpi::all_reduce(std::span(av_), std::plus{}, a.grid().comm());
    mpi::all_reduce(std::span(weight_), std::plus{}, a.grid().comm());
  }

  /// An element of B.
  static T b(Index row, Index col) {
    const auto real = static_cast<float>(row % 17 - 8 + col * (row % 5 + 1));
    if constexpr (is_complex<T>) return {real, static_cast<float>(row % 3 - col)};
    return real;
  }

  /// Whether `value` is this element of C, but for rounding.
  [[nodiscard]] bool is(Index row, Index col, Complex value) const {
    constexpr double rounding = 1000 * std::numeric_limits<decltype(std::abs(T()))>::epsilon();
    const auto j = static_cast<double>(col);
    const double bound = rounding * weight_[row] * (1 + j);
    return std::norm(value - au_[row] - j * av_[row]) <= bound * bound;
  }

  /// Whether `local(row, col)` is right for `width` columns of the `rows` that the caller holds.
  [[nodiscard]] bool is(const Holding& rows, Index width, const auto& local) const {
    for (Index row = 0, height = rows.size(); row < height; ++row) {
      for (Index col = 0, global = rows.to_global(row); col < width; ++col) {
        if (!is(global, col, Complex(local(row, col)))) return false;
      }
    }
    return true;
  }

 private:
  std::vector<Complex> au_, av_;
  std::vector<double> weight_;
};

/// How the two dense operands are stored.
enum class Storage { ByRows, ByColumns };

/// A way of ours with a B and a C of its own, in layouts that keep rows whole. Without an
/// `algorithm` it is a plan that is made now, and otherwise a call of spmm().
template <class T>
Way our_way(std::string name, Op op, const DistSparseMatrix<T>& a, const KnownProduct<T>& known,
            const SpmmLayouts& layouts, Storage storage, std::optional<SpmmAlgorithm> algorithm) {
  const auto b_memory = std::make_shared<DistMatrix<T>>(a.grid(), layouts.b);
  const auto c_memory = std::make_shared<DistMatrix<T>>(a.grid(), layouts.c);
  const auto with = [&](const auto& b, const auto& c) -> Way {
    fill(b, KnownProduct<T>::b);
    const auto correct = [&known, c, b_memory, c_memory] {
      return known.is(c.layout().held_rows(c.grid().rank()), c.size().cols, c.local());
    };
    if (algorithm) return {name, [=, &a] { spmm(op, 1, a, b, 0, c, {*algorithm}); }, correct};
    const auto plan = std::make_shared<PlannedSpmm<T>>(op, a, b, c);
    return {name, [=] { plan->run(1, b, 0, c); }, correct};
  };
  if (storage == Storage::ByColumns) {
    return with(view(*b_memory, {}, layouts.b.size()), view(*c_memory, {}, layouts.c.size()));
  }
  const Index width = layouts.c.size().cols;
  return with(RowMajorView(a.grid(), layouts.b, b_memory->local().data(), width),
              RowMajorView(a.grid(), layouts.c, c_memory->local().data(), width));
}

/// The same sizes as `[VC,*]`.
inline SpmmLayouts dealt_out(const SpmmLayouts& like) {
  return {{like.b.grid(), like.b.size(), {VC, STAR}}, {like.c.grid(), like.c.size(), {VC, STAR}}};
}

/// All entries of op(A), on every rank. Collective.
template <class T>
std::vector<Triplet<T>> all_entries(Op op, const DistSparseMatrix<T>& a) {
  const Layout everywhere(a.grid().shape(), a.size(), {STAR, STAR});
  std::vector<Triplet<T>> entries = send_to_owners(a.local().triplets(), everywhere, a.grid());
  for (Triplet<T>& entry : entries) {
    if (op != Op::Plain) std::swap(entry.row, entry.col);
  }
  return entries;
}

/// The stand-in for an absent peer: Eigen on rank 0, with all three matrices row-major.
template <class T>
Way serial_eigen(Op op, const DistSparseMatrix<T>& a, const KnownProduct<T>& known, Index width) {
  struct Matrices {
    Eigen::SparseMatrix<T, Eigen::RowMajor> a;
    typename RowMajorView<T>::Storage b, c;
  };
  std::vector<Eigen::Triplet<T, Index>> entries;
  for (const auto& [row, col, value] : all_entries(op, a)) entries.emplace_back(row, col, value);
  const auto m = std::make_shared<Matrices>();
  if (a.grid().rank() == 0) {
    const Size size = op_layout(op, a.layout()).size();
    m->a.resize(size.rows, size.cols);
    m->a.setFromTriplets(entries.begin(), entries.end());
    m->b = decltype(m->b)::NullaryExpr(size.cols, width,
                                       [&](Index row, Index col) { return known.b(row, col); });
  }
  return {"serial Eigen", [m] { m->c.noalias() = m->a * m->b; },
          [m, width, &known] { return known.is({.end = m->a.rows()}, width, m->c); }};
}

}  // namespace cyclic::bench
