#!/bin/sh
# Gradescope runs this once, as root, to make the image. All that can be built is built here, so
# that grading only compiles the answers.
set -eu
source=$(cd "$(dirname "$0")" && pwd -P)
cd "$source/course"
umask 022

# The image's own packages are too old, so it gets the toolchain that students have.
export CYCLIC_TOOLCHAIN="${CYCLIC_TOOLCHAIN:-conda}" CYCLIC_BUILD_DIR="$source/course/build"
if [ "$CYCLIC_TOOLCHAIN" = conda ] && ! command -v micromamba >/dev/null; then
  apt-get update
  apt-get install --yes ca-certificates curl
  curl --fail --location --retry 3 --output /usr/local/bin/micromamba \
    https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-linux-64
  chmod +x /usr/local/bin/micromamba
fi
# The builder may show more cores than it has memory for.
export CMAKE_BUILD_PARALLEL_LEVEL=2

# Grading the starters, each with a line added, compiles the checks and proves that they run.
trial=$(mktemp -d)
cp -R exercises "$trial"
for answer in "$trial"/exercises/*/*/exercise.cpp; do echo "// A trial." >>"$answer"; done
sh ./lab grade "$trial" --jobs 1 --already-isolated
rm -rf "$trial"
chmod -R a+rX "$source"
