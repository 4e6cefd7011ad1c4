# This build asks for an MPICH below 5, but MPICH keeps its ABI. ./lab peers installs it after
# peers.yml, and without its dependencies.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - libboost-mpi=1.88
