#!/bin/sh
# package.sh BUILD: uses Cyclic as an outside project would, from the archives that CPack makes of
# that build and from the checkout's last commit. Run it inside ./lab shell.
set -u
here=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$here/../.." && pwd)
build=$(cd "$1" && pwd)
# shellcheck source=tests/support/expect.sh
. "$root/tests/support/expect.sh"
cd "$scratch" || exit 1
export MPIR_CVAR_ENABLE_HEAVY_YIELD=1

# build_project NAME OPTION...: with the course's dependencies out of reach.
build_project() {
  name=$1
  shift
  for package in fmt CLI11 nlohmann_json tomlplusplus Catch2; do
    set -- "$@" "-DCMAKE_DISABLE_FIND_PACKAGE_$package=ON"
  done
  cmake -S "$here/$name" -B "$name" -G Ninja -DCMAKE_CXX_COMPILER_LAUNCHER=ccache "$@" &&
    cmake --build "$name" --parallel 2
}

# The guide's program takes second differences of 1, i and i squared.
gives_the_guides_answer() {
  run mpiexec -n 3 "$1"
  succeeds
  prints_times 2 ' 0  0 -2'
}

echo "The installed archive, unpacked where a path has a space"
run cpack --config "$build/CPackConfig.cmake" -B archives
succeeds
prefix="$scratch/a prefix"
mkdir "$prefix"
tar -xzf archives/cyclic-*.tar.gz -C "$prefix" --strip-components 1
run "$prefix/bin/cyclic" layout --grid 2x3 --dist MC,MR --size 7x5 --format tsv
succeeds
run grep -rlF "$root/src" "$prefix/lib/cmake" "$prefix/lib/pkgconfig"
expect "nothing installed points into the checkout" [ "$status" -eq 1 ]
run build_project installed "-Dcyclic_ROOT=$prefix"
succeeds
gives_the_guides_answer installed/my_program

echo "A conversion, as a component"
run build_project with_petsc "-Dcyclic_ROOT=$prefix"
succeeds
run mpiexec -n 3 with_petsc/my_program
succeeds
prints 'The sum is 5050'

echo "pkg-config, after moving the folder"
mv "$prefix" moved
flags=$(PKG_CONFIG_PATH=$scratch/moved/lib/pkgconfig pkg-config --cflags --libs cyclic)
# shellcheck disable=SC2086 # One word for each flag.
run mpicxx -std=c++23 "$root/tests/guide/guide.cpp" $flags -o by_hand
succeeds
gives_the_guides_answer ./by_hand

echo "FetchContent"
run build_project fetched "-DCYCLIC_URL=file://$root" "-DCYCLIC_COMMIT=$(git -C "$root" rev-parse HEAD)"
succeeds
gives_the_guides_answer fetched/my_program

echo "./lab from the source archive"
submissions=$(mktemp -d "$root/submissions-XXXXXX")
grades=$(mktemp -d "$root/grades-XXXXXX")
touch "$submissions/1.1.cpp" "$grades/grades.csv"
run cpack --config "$build/CPackSourceConfig.cmake" -B source-archives
rm -r "$submissions" "$grades"
succeeds
mkdir source
tar -xzf source-archives/cyclic-*-source.tar.gz -C source --strip-components 1
cd source || exit 1
run ls -d .git build .toolchain .progress submissions* grades*
prints_times 6 'No such file'
unset CYCLIC_BUILD_DIR
export CCACHE_BASEDIR="$PWD" CYCLIC_TOOLCHAIN="${CYCLIC_TOOLCHAIN:-$root/.toolchain}"
run ./lab
succeeds
cp exercises/04-gather-scatter/2-scatter/solution.cpp exercises/04-gather-scatter/2-scatter/exercise.cpp
run ./lab check 4.2
succeeds
finish
