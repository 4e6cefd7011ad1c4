# The linters. .ci/lint makes this in .toolchain/.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22.1
  - clang-22
  - llvm-openmp=22
  - shellcheck=0.11
  - actionlint=1.7
  - ruff=0.16
  - python=3.11
  - mypy=2.3
  - sphinx=8.2
  - types-docutils
