# The default toolchain. ./lab makes it in .toolchain/, and again whenever this file changes.
channels:
  - conda-forge
  - nodefaults
dependencies:
  # MPICH 5.0.2 needs a newer hwloc than PETSc allows.
  - mpich=5.0.1
  - gxx=16
  - binutils=2.46
  - cmake=4.4
  - ninja=1.13
  - ccache=4.14
  - eigen=5.0
  - openblas=0.3
  - catch2=3.16
  - cli11=2.7
  - fmt=12.2
  - nlohmann_json=3.12
  - tomlplusplus=3.3
  - libarchive=3.8
  - zlib=1.3
  - bubblewrap=0.11
