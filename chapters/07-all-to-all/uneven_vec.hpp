#pragma once

// The PETSc vector that this chapter's two PETSc programs move about.
#include <vector>

#include "crosscheck/petsc_dense.hpp"

namespace cyclic::crosscheck {

/// A Vec whose entry i is i + 0.5. The ranks have 5, 0, 2, 5, 0, 2, ... entries, but at most
/// `most`.
inline OwnedVec uneven_vec(MPI_Comm comm, PetscInt most) {
  const PetscInt lengths[] = {5, 0, 2};
  Vec vec = nullptr;
  petsc_call(
      VecCreateMPI(comm, std::min(most, lengths[mpi::rank(comm) % 3]), PETSC_DETERMINE, &vec));
  OwnedVec owned(vec);
  PetscInt first = 0;
  PetscInt end = 0;
  petsc_call(VecGetOwnershipRange(vec, &first, &end));
  for (PetscInt i = first; i < end; ++i) petsc_call(VecSetValue(vec, i, i + 0.5, INSERT_VALUES));
  petsc_call(VecAssemblyBegin(vec));
  petsc_call(VecAssemblyEnd(vec));
  return owned;
}

/// A copy of the caller's entries of `vec`.
inline std::vector<PetscScalar> entries_of(Vec vec) {
  PetscInt length = 0;
  const PetscScalar* data = nullptr;
  petsc_call(VecGetLocalSize(vec, &length));
  petsc_call(VecGetArrayRead(vec, &data));
  std::vector<PetscScalar> entries(data, data + length);
  petsc_call(VecRestoreArrayRead(vec, &data));
  return entries;
}

}  // namespace cyclic::crosscheck
