# shellcheck shell=sh
# Finds or makes the toolchain for ./lab, which sets $root and $build.
: "${root:?}" "${build:?}"
# shellcheck source=cmake/lock.sh
. "$root/cmake/lock.sh"

debian_packages="g++ cmake ninja-build ccache libopenmpi-dev openmpi-bin libeigen3-dev catch2
  libcli11-dev libfmt-dev nlohmann-json3-dev libtomlplusplus-dev libopenblas-dev libarchive-dev
  zlib1g-dev bubblewrap"
debian_peer_packages="libboost-mpi-dev libcombblas-dev libpetsc-real-dev libscalapack-openmpi-dev pkgconf"
debian_docs_packages="doxygen python3-sphinx python3-myst-parser python3-breathe furo"

say() { printf '%s\n' "$*" >&2; }
fail() {
  say "lab: $*"
  exit 1
}
have() { command -v "$1" >/dev/null 2>&1; }

# with_dots LOG COMMAND...: a dot every second while it prints into LOG, whose end is shown on failure.
with_dots() {
  log=$1
  shift
  while kill -0 "$$" 2>/dev/null && sleep 1; do printf . >&2; done &
  dots=$!
  outcome=0
  "$@" >"$log" 2>&1 </dev/null || outcome=$?
  kill "$dots"
  say ""
  [ "$outcome" -eq 0 ] || tail -n 15 "$log" >&2
  return "$outcome"
}

find_conda() {
  for conda in micromamba mamba conda; do
    if have $conda; then return 0; fi
  done
  return 1
}

# run_conda ACTION FOLDER FILE...: with the packages that the files list. ACTION may hold options.
run_conda() (
  action=$1
  folder=$2
  shift 2
  packages=$(for file; do sed -n '/^dependencies:/,$s/^ *- *//p' "$file"; done)
  if [ "$(uname)" = Darwin ]; then
    packages=$(echo "$packages" | sed 's/^gxx=.*/clangxx compiler-rt/; s/^binutils=.*/llvm-tools/')
  fi
  set -f
  # shellcheck disable=SC2086 # One word for each package.
  with_dots "$folder.log" "$conda" $action --yes --prefix "$folder" --override-channels --channel conda-forge $packages
)

# An environment stops working when it is moved, so its stamp names its place too.
recipe() { echo "# $1" && cat "$2"; }
is_current() { recipe "$1" "$2" | cmp -s - "$1/made-from.yml"; }

# make_environment FOLDER FILE. The stamp is written last, so an interrupted run starts again, from
# the packages that it has already downloaded.
make_environment() {
  is_current "$1" "$2" && return 0
  find_conda || fail "$1 must be made, and none of micromamba, mamba and conda is on PATH"
  say "Installing the packages of ${2#"$root"/} into $1 with $conda. This happens once; details go to $1.log"
  # Only a folder that this script has begun is ever removed.
  [ ! -e "$1" ] || [ -e "$1.ours" ] || fail "$1 is in the way, and ./lab did not make it"
  rm -rf "$1"
  : >"$1.ours"
  run_conda create "$1" "$2" ||
    fail "$conda could not install the packages. Run ./lab again to resume, or use system packages with CYCLIC_TOOLCHAIN=system ./lab"
  recipe "$1" "$2" >"$1/made-from.yml"
}

# use_environment NAME FILE: makes it if need be, and sets $prefix.
use_environment() {
  prefix=$toolchain/$1
  if ! is_current "$prefix" "$2"; then
    mkdir -p "$toolchain"
    with_lock "$toolchain/.lock" make_environment "$prefix" "$2"
  fi
}

choose_toolchain() {
  toolchain=$root/.toolchain
  environment=${CYCLIC_ENVIRONMENT:-$root/environment.yml}
  # conda's compilers do not work under a path with spaces.
  case $root in
    *[!A-Za-z0-9_./+@-]*) toolchain=${XDG_CACHE_HOME:-$HOME/.cache}/cyclic/toolchain ;;
  esac
  case ${CYCLIC_TOOLCHAIN:-} in
    '') [ -e "$toolchain/mpich/made-from.yml" ] || find_conda || toolchain=system ;;
    conda) ;;
    system | /*) toolchain=$CYCLIC_TOOLCHAIN ;;
    *) fail "CYCLIC_TOOLCHAIN is conda, system or an absolute path, not '$CYCLIC_TOOLCHAIN'" ;;
  esac
  export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
  [ "$toolchain" != system ] || return 0
  if [ -n "${CYCLIC_ENVIRONMENT:-}" ]; then
    [ -f "$environment" ] || fail "CYCLIC_ENVIRONMENT names $environment, which is not a file"
    use_environment "$(basename "$environment" .yml)" "$environment"
  else
    use_environment mpich "$environment"
  fi
  export PATH="$prefix/bin:$PATH" CMAKE_PREFIX_PATH="$prefix" MPI_HOME="$prefix"
  if [ "$(uname)" = Darwin ]; then export CXX="$prefix/bin/clang++"; else export CXX="$prefix/bin/g++"; fi
}

# Installs those of the packages that are missing. Fails if that is not possible, or none is.
install_debian() {
  missing=$1
  have apt-get && have dpkg-query || return 1
  missing=
  for package in $1; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
  done
  [ -n "$missing" ] || return 1
  as_root=
  if [ "$(id -u)" -ne 0 ]; then
    say "These packages are missing: sudo apt-get install$missing"
    [ -t 0 ] && have sudo || return 1
    printf 'Install them now? [y/N] ' >&2
    read -r answer
    case $answer in [Yy]*) as_root=sudo ;; *) return 1 ;; esac
  fi
  say "Installing$missing"
  # shellcheck disable=SC2086 # One word for each package.
  { $as_root dpkg --configure -a && $as_root apt-get update &&
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends $missing; } >&2
}

run_cmake() {
  have cmake || return 1
  rm -rf "$build/CMakeCache.txt" "$build/CMakeFiles" "$build/checks"
  if have ninja; then set -- -G Ninja; fi
  if [ "$toolchain" != system ]; then set -- "$@" "-DMPIEXEC_EXECUTABLE=$prefix/bin/mpiexec"; fi
  cmake -S "$root" -B "$build" "$@" "-DCYCLIC_WERROR=${CYCLIC_WERROR:-OFF}" >"$build/configure.log" 2>&1
}

configure_afresh() {
  say "Configuring the build..."
  rm -f "$build/made-for"
  if ! run_cmake && ! { [ "$toolchain" = system ] && install_debian "$debian_packages" && run_cmake; }; then
    [ ! -f "$build/configure.log" ] || grep -A 8 'CMake Error' "$build/configure.log" | head -n 12 >&2
    fail "the toolchain is not complete. Any one of these will do:
  - put micromamba, mamba or conda on PATH, and run ./lab again; that needs no root
  - on Debian or Ubuntu: sudo apt-get install $(echo "$debian_packages" | xargs)
  - elsewhere, install an MPI, Eigen, Catch2, CLI11, {fmt}, nlohmann/json, toml++, libarchive and zlib
The last two also need GCC 16 and CMake 4.4 on PATH, which are newer than Debian 12's own."
  fi
  echo "$made_for" >"$build/made-for"
}

# Configures once, and again if the checkout has moved or the toolchain has changed.
configure() {
  mkdir -p "$build" || fail "cannot make $build; CYCLIC_BUILD_DIR names another build folder"
  build=$(cd "$build" && pwd -P)
  made_for="$root $toolchain $(cksum <"$environment")"
  [ -f "$build/CMakeCache.txt" ] && [ "$(cat "$build/made-for" 2>/dev/null)" = "$made_for" ] ||
    with_lock "$build/.lock" configure_afresh
}

add_docs_tools() {
  if [ "$toolchain" != system ]; then
    use_environment docs "$root/docs/environment.yml"
    PATH=$prefix/bin:$PATH
  elif ! install_debian "$debian_docs_packages" && ! { have sphinx-build && have doxygen; }; then
    fail "the site needs Doxygen, and Sphinx with MyST, Furo and Breathe. On Debian or Ubuntu:
  sudo apt-get install $debian_docs_packages"
  fi
}

print_peer_recipe() { cat "$root/cmake/peers.yml" "$root/cmake/boost_mpi.yml"; }

install_conda_peers() {
  run_conda install "$prefix" "$environment" "$root/cmake/peers.yml" &&
    run_conda 'install --no-deps' "$prefix" "$root/cmake/boost_mpi.yml"
}

# The peers that have packages for this toolchain.
add_peers() {
  if [ "$toolchain" = system ]; then
    install_debian "$debian_peer_packages" || [ -z "$missing" ] ||
      fail "the peers are not installed. On Debian or Ubuntu: sudo apt-get install $debian_peer_packages"
  elif ! print_peer_recipe | cmp -s - "$prefix/peers-from.yml"; then
    find_conda || fail "none of micromamba, mamba and conda is on PATH"
    [ -w "$prefix" ] || fail "$prefix is not yours to change; ask its owner to run ./lab peers"
    say "Adding the packages of cmake/peers.yml to $prefix. Details go to $prefix.log"
    with_lock "$toolchain/.lock" install_conda_peers ||
      fail "$conda could not install the peers. Run ./lab peers again to resume"
    print_peer_recipe >"$prefix/peers-from.yml"
  fi
}
