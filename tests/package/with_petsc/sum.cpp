// PETSc adds up a vector that Cyclic has made.
#include <iostream>

#include "crosscheck/petsc.hpp"

using namespace cyclic;

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  {
    const crosscheck::PetscSession petsc(&argc, &argv);
    const Grid grid(MPI_COMM_WORLD);
    DistMatrix<double> x(grid, {101, 1}, {VC, STAR});
    fill(x, [](Index row, Index) { return static_cast<double>(row); });

    PetscScalar sum = 0;
    VecSum(crosscheck::to_petsc_vec(x).get(), &sum);
    if (grid.rank() == 0) std::cout << "The sum is " << sum << '\n';
  }
  MPI_Finalize();
}
