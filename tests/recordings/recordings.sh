#!/bin/sh
# recordings.sh CHAPTERS BUILT: the peers' recordings are small, and a damaged one cannot pass.
set -u
# shellcheck source=tests/support/expect.sh
. "$(dirname "$0")/../support/expect.sh"
chapters=$1
built=$2

run cat "$chapters"/*/recorded/elemental.txt "$chapters"/*/recorded/combblas.txt
succeeds
expect "all together are under 200 kB" [ "$(wc -c <"$scratch/output")" -lt 200000 ]

replay() {
  run env CYCLIC_RECORDINGS="$scratch" "$MPIEXEC" -n 1 "$built/$1/tests" '[elemental],[combblas]'
}

for test in "$chapters"/*/tests_recorded.cpp; do
  replay "$(basename "$(dirname "$test")")"
  fails
  prints 'is missing'
done

original=$chapters/01-ranks-grids/recorded/elemental.txt
copy=$scratch/01-ranks-grids/recorded/elemental.txt
mkdir -p "$(dirname "$copy")"

awk '{ printf "%s\r\n", $0 }' "$original" >"$copy"
replay 01-ranks-grids
succeeds

# Empty, cut short, without a line, with a line twice, and with another number.
for edit in d 20q 20d 20p '20s/$/ 1/'; do
  sed "$edit" "$original" >"$copy"
  replay 01-ranks-grids
  fails
  prints 'is not as its recorder wrote it'
done

finish
