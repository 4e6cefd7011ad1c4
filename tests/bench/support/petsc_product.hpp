#pragma once

#include <petscmat.h>

#include "bench/support/sparse.hpp"

namespace cyclic::bench {

static_assert(std::same_as<PetscScalar, double>, "the benchmark needs a PETSc for real doubles");

/// C = A B in PETSc, with the same ranges of rows as ours. PETSc is built for one scalar type. For
/// floats it gets doubles. For complex numbers it gets the equivalent real product, in which x + iy
/// is the block [x -y; y x] in A, and the two rows x and y in B and C.
template <class T>
class PetscProduct {
 public:
  /// Collective. Assembles the matrices, and sets the product up.
  PetscProduct(const DistSparseMatrix<T>& a, const KnownProduct<T>& known, Index width)
      : known_(known), width_(width) {
    const SpmmLayouts layouts = matching_layouts(Op::Plain, a.layout(), width);
    b_rows_ = layouts.b.held_rows(a.grid().rank());
    c_rows_ = layouts.c.held_rows(a.grid().rank());
    assemble(a);
    b_data_.resize(parts * b_rows_.size() * width + 1);
    x_data_.resize(b_data_.size());
    for (Index row = 0, height = parts * b_rows_.size(); row < height; ++row) {
      for (Index col = 0; col < width; ++col) {
        const Complex value = KnownProduct<T>::b(b_rows_.begin + row / parts, col);
        b_data_[row + col * height] = row % parts == 0 ? value.real() : value.imag();
        x_data_[row * width + col] = b_data_[row + col * height];
      }
    }
    b_ = dense(b_rows_, b_data_);
  }
  PetscProduct(const PetscProduct&) = delete;
  PetscProduct& operator=(const PetscProduct&) = delete;
  ~PetscProduct() {
    for (Mat* matrix : {&c_, &interlaced_, &b_, &a_}) MatDestroy(matrix);
    for (Vec* vector : {&x_, &y_}) VecDestroy(vector);
  }

  /// The two phases of MatMatMult, into a C that exists. If `reused`, only the numeric one is
  /// timed.
  Way mat_mat_mult(bool reused) {
    MatDestroy(&c_);
    c_ = dense(c_rows_, fresh_c());
    const auto set_up = [this] {
      MatProductCreateWithMat(a_, b_, nullptr, c_);
      MatProductSetType(c_, MATPRODUCT_AB);
      MatProductSetFromOptions(c_);
      MatProductSymbolic(c_);
    };
    if (reused) set_up();
    const auto run = [this, reused, set_up] {
      if (!reused) set_up();
      MatProductNumeric(c_);
      if (!reused) MatProductClear(c_);
    };
    const char* name = "PETSc";
    if (is_complex<T>) name = "PETSc as real";
    if (std::same_as<T, float>) name = "PETSc in double";
    return {name, run, [this] { return correct(1, parts * c_rows_.size()); }};
  }

  /// PETSc's other way, for row-major operands: MatMult on a MATMAIJ. For one column it is MatMult.
  Way interlaced() {
    const auto width = static_cast<PetscInt>(width_);
    MatCreateMAIJ(a_, width, &interlaced_);
    VecCreateMPIWithArray(PETSC_COMM_WORLD, width, local(b_rows_) * width, PETSC_DECIDE,
                          x_data_.data(), &x_);
    VecCreateMPIWithArray(PETSC_COMM_WORLD, width, local(c_rows_) * width, PETSC_DECIDE,
                          fresh_c().data(), &y_);
    return {"PETSc MAIJ", [this] { MatMult(interlaced_, x_, y_); },
            [this] { return correct(width_, 1); }};
  }

 private:
  static constexpr Index parts = is_complex<T> ? 2 : 1;

  static PetscInt local(const Holding& rows) { return static_cast<PetscInt>(parts * rows.size()); }

  void assemble(const DistSparseMatrix<T>& a) {
    std::vector<PetscInt> starts{0};
    std::vector<PetscInt> cols;
    std::vector<double> values;
    for (Index row = parts * c_rows_.begin; row < parts * c_rows_.end; ++row) {
      for (const Triplet<T>& entry : a.local().triplets(row / parts, row / parts + 1)) {
        const Complex value = entry.value;
        for (Index part = 0; part < parts; ++part) {
          cols.push_back(static_cast<PetscInt>(parts * entry.col + part));
          const double crossed = part == 0 ? value.imag() : -value.imag();
          values.push_back(part == row % parts ? value.real() : crossed);
        }
      }
      starts.push_back(static_cast<PetscInt>(cols.size()));
    }
    MatCreateMPIAIJWithArrays(PETSC_COMM_WORLD, local(c_rows_), local(b_rows_), PETSC_DECIDE,
                              PETSC_DECIDE, starts.data(), cols.data(), values.data(), &a_);
  }

  Mat dense(const Holding& rows, std::vector<double>& data) const {
    Mat matrix = nullptr;
    MatCreateDense(PETSC_COMM_WORLD, local(rows), PETSC_DECIDE, PETSC_DECIDE,
                   static_cast<PetscInt>(width_), data.data(), &matrix);
    return matrix;
  }

  std::vector<double>& fresh_c() {
    c_data_.assign(parts * c_rows_.size() * width_ + 1, 0);
    return c_data_;
  }

  [[nodiscard]] bool correct(Index row_stride, Index col_stride) const {
    return known_.is(c_rows_, width_, [&](Index row, Index col) {
      const double* real = &c_data_[parts * row * row_stride + col * col_stride];
      return Complex(*real, is_complex<T> ? real[row_stride] : 0);
    });
  }

  const KnownProduct<T>& known_;
  Index width_;
  Holding b_rows_, c_rows_;
  std::vector<double> b_data_, x_data_, c_data_;
  Mat a_ = nullptr, b_ = nullptr, c_ = nullptr, interlaced_ = nullptr;
  Vec x_ = nullptr, y_ = nullptr;
};

}  // namespace cyclic::bench
