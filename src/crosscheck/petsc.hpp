#pragma once

// Everything that converts to and from PETSc.
#include "crosscheck/petsc_dense.hpp"
#include "crosscheck/petsc_sparse.hpp"
