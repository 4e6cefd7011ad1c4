#!/bin/sh
# The traffic that `cyclic plan` predicts is what the observer measures, for every transport.
# shellcheck source=tests/support/expect.sh
. "$(dirname "$0")/../support/expect.sh"
program=$1

# compare GRID_ROWS GRID_COLS ROWS COLS FROM TO
compare() {
  ranks=$(($1 * $2))
  # Making the grid sends a few bytes too. A run with no transport shows how many.
  run cyclic-lab trace -n $ranks -o "$scratch/none" "$program" "$@" none
  succeeds
  run cyclic plan --grid "$1x$2" --size "$3x$4" --from "$5" --to "$6" --format tsv
  awk 'NR > 1 && $1 != $2 { print $1, $2, 8 * $3 }' "$scratch/output" | sort >"$scratch/predicted"
  expect "something is predicted" [ -s "$scratch/predicted" ]

  for transport in shared-memory pipelined alltoallv datatypes; do
    run cyclic-lab trace -n $ranks -o "$scratch/$transport" "$program" "$@" $transport
    succeeds
    awk 'FNR > 1 { bytes[$1 " " $2] += NR == FNR ? $4 : -$4 }
         END { for (pair in bytes) if (bytes[pair] != 0) print pair, bytes[pair] }' \
      "$scratch/$transport/traffic.tsv" "$scratch/none/traffic.tsv" | sort >"$scratch/measured"
    expect "$transport sends what is predicted" diff "$scratch/predicted" "$scratch/measured"
  done
}

compare 2 3 7 5 MC,MR VC,STAR
compare 2 3 11 13 MC,STAR MR,MC
compare 2 2 9 1 CIRC,CIRC MD,STAR
compare 3 1 701 300 VR,STAR STAR,STAR # Several tiles in each transfer.

finish
