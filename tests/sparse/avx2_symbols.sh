#!/bin/sh
# An old processor must never reach the AVX2 build of the sparse loops. So that object may offer the
# linker nothing but its own entry points, and may run nothing at start-up.
set -eu
symbols=$(nm "$1")
echo "$symbols" | grep -q avx2_loops
if echo "$symbols" | grep -E ' [TW] |_GLOBAL__sub_I' | grep -Ev 'avx2_loops|EigenForAvx2|__clang_call_terminate'; then
  echo "The functions above may be shared with code for any processor."
  exit 1
fi
