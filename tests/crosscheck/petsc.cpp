#include "crosscheck/petsc.hpp"

#include <complex>
#include <cstdint>

#include "cyclic/sparse/generators.hpp"
#include "support/matrices.hpp"

namespace cyclic::test {
namespace {

using namespace crosscheck;
using Scalar = PetscScalar;

// These two read through PETSc's own global indices, and use none of the conversions.
Index wrong_in_petsc(Vec vec, Index first_row = 0) {
  PetscInt begin = 0;
  PetscInt end = 0;
  petsc_call(VecGetOwnershipRange(vec, &begin, &end));
  Index wrong = 0;
  for (PetscInt row = begin; row < end; ++row) {
    Scalar value = 0;
    petsc_call(VecGetValues(vec, 1, &row, &value));
    wrong += value != entry<Scalar>(first_row + row, 0);
  }
  return wrong;
}

template <class Expected>
Index wrong_in_petsc(Mat mat, Size size, const Expected& expected) {
  PetscInt begin = 0;
  PetscInt end = 0;
  petsc_call(MatGetSize(mat, &begin, &end));
  Index wrong = size != Size{begin, end};
  petsc_call(MatGetOwnershipRange(mat, &begin, &end));
  for (PetscInt row = begin; row < end; ++row) {
    for (PetscInt col = 0; col < size.cols; ++col) {
      Scalar value = 0;
      petsc_call(MatGetValues(mat, 1, &row, 1, &col, &value));
      wrong += value != Scalar(expected(row, col));
    }
  }
  return wrong;
}

Layout in_uneven_ranges(Random& random, const Grid& grid, Size size) {
  std::vector<Index> bounds{0, size.rows};
  while (std::ssize(bounds) <= grid.size()) bounds.push_back(random.below(size.rows + 1));
  std::ranges::sort(bounds);
  return {grid.shape(), size, {ranges(random.below(2) == 0 ? VC : VR, bounds), STAR}};
}

}  // namespace

TEST_CASE("a session leaves MPI and an outer session running, and handles may outlive it") {
  const Grid& grid = grids().back();
  const DistMatrix<Scalar> column(grid, {3, 1});
  std::optional<OwnedVec> survivor;
  std::optional<OwnedMat> sparse;
  std::optional<PetscView<>> loan;
  {
    const PetscSession outer;
    {
      const PetscSession inner;
    }
    survivor = to_petsc_vec(column);
    sparse = to_petsc_mat(stencil_matrix<Scalar>(grid, {9}));
    loan.emplace(survivor->get(), grid);
  }
  CHECK_NOTHROW(mpi::require_running());
  CHECK_THROWS_WITH(to_petsc_vec(column), contains("PETSc is not running"));
  CHECK_THROWS_WITH(from_petsc(survivor->get(), grid), contains("PETSc is not running"));
}

TEST_CASE("a Vec and a dense Mat share the storage of ranges, and of views of them") {
  const PetscSession petsc;
  Random random;
  for (const Grid& grid : grids()) {
    const Size size = random.size();
    auto larger = numbered<Scalar>(grid, in_uneven_ranges(random, grid, {size.rows + 2, 14}));
    CAPTURE(larger.layout(), size);
    auto part = view(larger, {1, 0}, size);
    auto column = view(larger, {1, 0}, {size.rows, 1});
    const OwnedMat mat = as_petsc_mat(part);
    const OwnedVec vec = as_petsc_vec(column);
    const auto expected = [](Index row, Index col) { return entry<Scalar>(row + 1, col); };
    CHECK(wrong_in_petsc(mat.get(), size, expected) == 0);
    CHECK(wrong_in_petsc(vec.get(), 1) == 0);
    CHECK(wrong_entries(PetscView<const Scalar>(mat.get(), grid), expected) == 0);
    CHECK(PetscView(vec.get(), grid).local().data() == column.local().data());

    petsc_call(MatScale(mat.get(), 2));
    CHECK(wrong_entries(larger, [&](Index row, Index col) {
            const bool inside = 1 <= row && row <= size.rows && col < size.cols;
            return entry<Scalar>(row, col) * Scalar(inside ? 2 : 1);
          }) == 0);
  }
}

TEST_CASE("copies go to PETSc from any layout, and come back in any other") {
  const PetscSession petsc;
  Random random(1);
  for (const Grid& grid : grids()) {
    for (int trial = 0; trial < 3; ++trial) {
      const Size size = random.size();
      const auto matrix = numbered<Scalar>(grid, random.layout(grid.shape(), size));
      const auto column = numbered<float>(grid, random.layout(grid.shape(), {size.rows, 1}));
      CAPTURE(matrix.layout(), column.layout());
      const OwnedMat mat = to_petsc_mat(matrix);
      const OwnedVec vec = to_petsc_vec(column);
      CHECK(wrong_in_petsc(mat.get(), size, entry<Scalar>) == 0);
      CHECK(wrong_in_petsc(vec.get()) == 0);
      const Distribution back = random.layout(grid.shape(), size).distribution();
      CHECK(wrong_entries(from_petsc(mat.get(), grid, back), entry<Scalar>) == 0);
      CHECK(wrong_entries(from_petsc(vec.get(), grid), entry<Scalar>) == 0);
    }
  }
}

TEST_CASE("PETSc forgets a norm when a view has written to the Vec") {
  const PetscSession petsc;
  const Grid& grid = grids().front();
  Vec vec = nullptr;
  petsc_call(VecCreateMPI(PETSC_COMM_WORLD, PETSC_DECIDE, 4, &vec));
  const OwnedVec owned(vec);
  for (const double value : {1, 5}) {
    PetscView(vec, grid).local().setConstant(value);
    PetscReal norm = 0;
    petsc_call(VecNorm(vec, NORM_1, &norm));
    CHECK(norm == 4 * value);
  }
}

TEST_CASE("sparse matrices in block rows and in tiles become AIJ, and come back") {
  const PetscSession petsc;
  Random random(2);
  const Grid alone(MPI_COMM_SELF);
  for (const Grid& grid : grids()) {
    for (const Partition partition : {Partition::BlockRows, Partition::Tiles}) {
      Size size = random.size();
      if (random.below(2) == 0) size.cols = size.rows;
      const std::uint64_t seed = random.below(1000);
      const auto a = random_matrix<Scalar>(grid, size, size.elements() / 3, seed, partition);
      const auto whole = random_matrix<Scalar>(alone, size, size.elements() / 3, seed);
      CAPTURE(a.layout());
      const OwnedMat mat = to_petsc_mat(a);
      CHECK(wrong_in_petsc(mat.get(), size, [&](Index row, Index col) {
              return whole.local().at({row, col});
            }) == 0);
      const auto back = from_petsc_aij(mat.get(), grid, partition);
      CHECK(back.nonzeros() == whole.nonzeros());
      for (const auto& [row, col, value] : back.local().triplets()) {
        CHECK(value == whole.local().at({row, col}));
      }
    }
  }
}

TEST_CASE("the guide's example") {
  const Grid& grid = grids().back();
  // [guide]
  const PetscSession petsc;  // MPI is running already, and stays ours to end.
  const OwnedMat a = to_petsc_mat(stencil_matrix<PetscScalar>(grid, {9}));

  // A is square, so both vectors have the ranges of its rows.
  DistMatrix<PetscScalar> x(grid, resized(layout_of(a.get(), grid), {9, 1}));
  DistMatrix<PetscScalar> y = x;
  x.local().setOnes();
  petsc_call(MatMult(a.get(), as_petsc_vec(x).get(), as_petsc_vec(y).get()));  // Writes into y.
  // [/guide]
  CHECK(wrong_entries(y, [](Index row, Index /*col*/) { return Scalar(row % 8 == 0); }) == 0);
}

TEST_CASE("what PETSc cannot hold is refused on every rank") {
  const PetscSession petsc;
  const Grid& grid = grids().back();
  DistMatrix<Scalar> cyclic(grid, {4, 2}, {VC, STAR});
  DistMatrix<Scalar> wide(grid, {4, 2}, {even_ranges(VC), STAR});
  CHECK_THROWS_WITH(as_petsc_mat(cyclic), contains("only [VC,*] or [VR,*] in ranges"));
  CHECK_THROWS_WITH(as_petsc_vec(wide), contains("one column, not 4x2"));
  CHECK_THROWS_AS(to_petsc_vec(wide), Error);

  if (sizeof(PetscInt) == 4) {
    const Index huge = Index{1} << 31;
    CHECK_THROWS_WITH(to_petsc_mat(DistMatrix<Scalar>(grid, {0, huge})), contains("the width"));
    CHECK_THROWS_WITH(to_petsc_mat(DistSparseMatrix<Scalar>(grid, {huge, 1}, {})),
                      contains("the height is 2147483648, which does not fit PetscInt"));
    DistView<Scalar> spread(grid, wide.layout(), nullptr, grid.rank() == 0 ? huge / 2 : 4);
    CHECK_THROWS_WITH(as_petsc_mat(spread), contains("a rank's storage"));
  }
  DistMatrix<std::int64_t> integers(grid, {1, 1});
  integers.local().setConstant((std::int64_t{1} << 53) + 1);
  CHECK_THROWS_WITH(to_petsc_vec(integers), contains("without rounding"));
#ifndef PETSC_USE_COMPLEX
  CHECK(to_petsc_scalar(std::complex(2.0, 0.0)) == 2);
  CHECK_THROWS_WITH(to_petsc_mat(random_matrix<std::complex<double>>(grid, {5, 5}, 1)),
                    contains("--with-scalar-type=complex"));
#endif
}

TEST_CASE("an object that is unfinished, of the wrong kind or on other ranks is refused") {
  const PetscSession petsc;
  const Grid& grid = grids().front();
  const OwnedMat dense = to_petsc_mat(DistMatrix<Scalar>(grid, {3, 3}));
  const OwnedMat sparse = to_petsc_mat(stencil_matrix<Scalar>(grid, {3}));
  CHECK_THROWS_WITH(from_petsc(sparse.get(), grid), contains("aij, not seqdense"));
  CHECK_THROWS_WITH(from_petsc_aij(dense.get(), grid), contains("dense, not seqaij"));
  CHECK_THROWS_WITH(from_petsc(grid.rank() == 0 ? nullptr : dense.get(), grid), contains("null"));
  CHECK_THROWS_AS(copy_to_petsc(DistMatrix<Scalar>(grid, {3, 2}), dense.get()), Error);
  petsc_call(MatSetValue(sparse.get(), 0, 0, 1, INSERT_VALUES));
  CHECK_THROWS_WITH(from_petsc_aij(sparse.get(), grid), contains("not assembled"));
  crosscheck::detail::assemble(sparse.get());

  Vec vec = nullptr;
  petsc_call(VecCreate(PETSC_COMM_WORLD, &vec));
  const OwnedVec owned(vec);
  CHECK_THROWS_WITH(from_petsc(vec, grid), contains("no type yet"));
  if (world_size() == 1) return;
  CHECK_THROWS_WITH(from_petsc(dense.get(), grids().back()), contains("neither VC nor VR order"));
}

}  // namespace cyclic::test
