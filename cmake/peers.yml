# The peers that conda-forge has for our MPICH. ./lab peers adds them to the toolchain.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - libboost-devel=1.88
  - petsc=3.26=real*
  - scalapack=2.2
  - costa=2.3
  - pkg-config
  # One BLAS for all, and a recent one: the solver would otherwise go back to OpenBLAS 0.3.4.
  - libblas=*=*openblas
  - openblas>=0.3.28
