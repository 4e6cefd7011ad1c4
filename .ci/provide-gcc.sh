# shellcheck shell=bash
# Sourced by .ci/run and .ci/lint. The system toolchain compiles Debian's libraries with GCC 16 and
# CMake 4.4. Where PATH has older ones, as in a bare Debian 12, this adds conda-forge's to it.
provide_gcc() {
  local directory=$PWD/.toolchain/gcc
  if [[ $(g++ -dumpversion 2>/dev/null | cut -d . -f 1) -ge 16 ]] &&
    dpkg --compare-versions "$(cmake --version | awk 'NR == 1 { print $3 }')" ge 4.4; then
    return
  fi
  if [[ ! -x $directory/bin/g++ ]]; then
    apt-get update && apt-get install --yes --no-install-recommends libc6-dev
    local create=(micromamba create --yes --quiet --override-channels --channel conda-forge)
    "${create[@]}" --prefix "$directory/cmake" cmake=4.4
    # Without its dependencies, the compiler has no C library of its own, and uses Debian's.
    "${create[@]}" --prefix "$directory/compiler" --no-deps {gcc,gxx}_impl_linux-64=16 \
      {libgcc,libstdcxx}-devel_linux-64=16 lib{gcc,stdcxx,gomp,sanitizer}=16 {binutils,ld}_impl_linux-64 zstd libzlib
    mkdir -p "$directory/bin"
    ln -sf "$directory"/cmake/bin/{cmake,ctest,cpack} "$directory/bin"
    printf '#!/bin/sh\nexec "%s" --sysroot=/ -Wl,-rpath,"%s" "$@"\n' \
      "$directory/compiler/bin/x86_64-conda-linux-gnu-g++" "$directory/compiler/lib" >"$directory/bin/g++"
    chmod +x "$directory/bin/g++"
  fi
  export PATH=$directory/bin:$PATH CXX=$directory/bin/g++
}
