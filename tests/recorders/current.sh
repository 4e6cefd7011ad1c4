#!/bin/sh
# current.sh RECORDER CHAPTERS: fails unless the chapters hold what the recorder writes today.
set -eu
peer=$(basename "$1")
fresh=$(mktemp -d)
trap 'rm -rf "$fresh"' EXIT

MPIR_CVAR_ENABLE_HEAVY_YIELD=1 CYCLIC_EXPECT_RANKS=9 "$MPIEXEC" -n 9 "$1" "$fresh"
for chapter in "$2"/*/; do
  [ -f "$chapter/README.md" ] || continue # A handout may leave chapters out.
  recording=$(basename "$chapter")/recorded/$peer.txt
  if [ -e "$2/$recording" ] || [ -e "$fresh/$recording" ]; then
    diff "$2/$recording" "$fresh/$recording"
  fi
done
