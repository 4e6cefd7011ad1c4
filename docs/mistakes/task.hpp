#pragma once

#include <mpi.h>

#include <algorithm>
#include <vector>

// [task]
using Values = std::vector<double>;

/// Rank q of `comm` has column q of a matrix. Returns all columns, in order, on every rank.
Values share(const Values& column, int rows, int rank, int ranks, MPI_Comm comm);
// [/task]
