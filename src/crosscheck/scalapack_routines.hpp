#pragma once

// ScaLAPACK installs no header, so its callers declare what they use. These are for the usual
// build: 32-bit integers, and Fortran names that end in an underscore. The Fortran routines take
// every argument by address and count rows and columns from 1, but grid positions from 0.
#include <mpi.h>

#include <complex>

/// @cond
// NOLINTBEGIN(readability-identifier-naming): the names are ScaLAPACK's.
extern "C" {

// BLACS, the layer between ScaLAPACK and MPI. A context stands for a grid of processes.
int Csys2blacs_handle(MPI_Comm comm);
void Cfree_blacs_system_handle(int handle);
void Cblacs_gridinit(int* context, const char* order, int rows, int cols);
void Cblacs_gridmap(int* context, int* ranks, int leading_dimension, int rows, int cols);
void Cblacs_gridinfo(int context, int* rows, int* cols, int* my_row, int* my_col);
void Cblacs_freebuff(int context, int wait);
void Cblacs_gridexit(int context);

// One axis: the local length, an index's owner, and the maps between global and local indices.
int numroc_(const int* length, const int* block, const int* part, const int* align,
            const int* parts);
int indxg2p_(const int* global, const int* block, const int* unused, const int* align,
             const int* parts);
int indxg2l_(const int* global, const int* block, const int* unused, const int* also_unused,
             const int* parts);
int indxl2g_(const int* local, const int* block, const int* part, const int* align,
             const int* parts);

void descinit_(int* descriptor, const int* rows, const int* cols, const int* row_block,
               const int* col_block, const int* row_align, const int* col_align, const int* context,
               const int* leading_dimension, int* info);

// Copies the m x n submatrix of A at (ia, ja) to B at (ib, jb). The last context has every process
// of both grids.
void psgemr2d_(const int* m, const int* n, const float* a, const int* ia, const int* ja,
               const int* desc_a, float* b, const int* ib, const int* jb, const int* desc_b,
               const int* context);
void pdgemr2d_(const int* m, const int* n, const double* a, const int* ia, const int* ja,
               const int* desc_a, double* b, const int* ib, const int* jb, const int* desc_b,
               const int* context);
void pcgemr2d_(const int* m, const int* n, const std::complex<float>* a, const int* ia,
               const int* ja, const int* desc_a, std::complex<float>* b, const int* ib,
               const int* jb, const int* desc_b, const int* context);
void pzgemr2d_(const int* m, const int* n, const std::complex<double>* a, const int* ia,
               const int* ja, const int* desc_a, std::complex<double>* b, const int* ib,
               const int* jb, const int* desc_b, const int* context);
void pigemr2d_(const int* m, const int* n, const int* a, const int* ia, const int* ja,
               const int* desc_a, int* b, const int* ib, const int* jb, const int* desc_b,
               const int* context);

// The products. An `op` is "N" or "T". All operands must be on one context.
void pdgemv_(const char* op, const int* m, const int* n, const double* alpha, const double* a,
             const int* ia, const int* ja, const int* desc_a, const double* x, const int* ix,
             const int* jx, const int* desc_x, const int* step_x, const double* beta, double* y,
             const int* iy, const int* jy, const int* desc_y, const int* step_y);
void pdgemm_(const char* op_a, const char* op_b, const int* m, const int* n, const int* k,
             const double* alpha, const double* a, const int* ia, const int* ja, const int* desc_a,
             const double* b, const int* ib, const int* jb, const int* desc_b, const double* beta,
             double* c, const int* ic, const int* jc, const int* desc_c);
}
// NOLINTEND(readability-identifier-naming)
/// @endcond
