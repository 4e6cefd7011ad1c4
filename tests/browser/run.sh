#!/bin/sh
# run.sh SITE_FOLDER [PYTEST_ARGUMENT...]: tests the site that ./lab docs built, in Debian's Chromium.
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")/../.." && pwd -P)
build=${CYCLIC_BUILD_DIR:-$root/build}
# shellcheck source=cmake/toolchain.sh
. "$root/cmake/toolchain.sh"

[ -f "${1:-}/searchindex.js" ] || fail "usage: tests/browser/run.sh SITE_FOLDER, after ./lab docs"
CYCLIC_SITE=$(cd "$1" && pwd -P)
export CYCLIC_SITE
shift

# Debian's Python packages belong to its own interpreter, which need not be the first on PATH.
python=/usr/bin/python3
packages="chromium chromium-driver python3-pytest python3-selenium"
install_debian "$packages" || have chromedriver || fail "these tests need Debian's $packages"
exec "$root/lab" shell "$python" -B -m pytest -q -p no:cacheprovider "$root/tests/browser" "$@"
