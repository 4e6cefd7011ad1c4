#!/bin/sh
# The cyclic program, on cases worked out by hand.
# shellcheck source=tests/support/expect.sh
. "$(dirname "$0")/../support/expect.sh"
tab=$(printf '\t')

run cyclic layout --grid 2x3 --dist MC,MR --size 7x5 --align 1,2 --format tsv
succeeds
prints "rank${tab}rows${tab}cols"
prints "0${tab}1,3,5${tab}1,4"
prints "5${tab}0,2,4,6${tab}0,3"

for pair in '[VC,*]' vc,star 'VC, STAR' VC_STAR; do
  run cyclic layout --grid 2X3 --dist "$pair" --size '7 x 2' --order ROW --format TSV
  prints "1${tab}2${tab}0,1"
done

run cyclic layout --grid 2x2 --dist MD,STAR --size 3x1 --root 1 --format tsv
prints "0${tab}-${tab}-"
run cyclic layout --grid 2x2 --dist MC,MR --size 7x5 --block 3,ranges --format json
prints '{"rank":2,"rows":[0,1,2,6],"cols":[3,4]}'

run cyclic plan --grid 2x3 --from MC,MR --to VC,STAR --size 7x5 --format tsv
prints "from${tab}to${tab}elements"
prints "0${tab}0${tab}4"
prints "4${tab}2${tab}1"
run cyclic plan --grid 2x3 --from MC,MR --to VC,STAR --size 7x5
prints "23 elements travel in 12 transfers; 12 are copied locally."
prints_times 0 "$(printf '\033')"
run cyclic plan --grid 1x2 --to-grid 2x1 --from MC,MR --to MC,MR --size 2x2 --format json
prints '{"from":0,"to":1,"elements":1}'
run cyclic plan --grid 1000x1000 --from MC,MR --to VC,STAR --size 1000000x1000 --rank 0 --format tsv
prints_times 2000 "$tab"
run cyclic layout --grid 1000x1000 --dist MC,MR --size 1000000000x1000000000 --format svg
prints "</svg>"

run cyclic datatype 'resized(vector(2, 1, 3, MPI_DOUBLE), -8, 8)' --count 3 --format json
prints '{"size":16,"lb":-8,"extent":8,"true_lb":0,"true_extent":32,"span":[0,48],'
prints '{"type":"MPI_DOUBLE","value_size":8,"displacement":24,"count":1}]'
run cyclic datatype 'struct([1,1], [0,8], [double,int])'
prints "size 12, lb 0, extent 16, true lb 0, true extent 12"
run cyclic datatype 'subarray([4,3], [2,2], [1,1], int)'
prints "size 16, lb 0, extent 48, true lb 20, true extent 24"

printf '%s\n' '%%MatrixMarket matrix coordinate real general' '3 2 2' '1 2 0.5' '3 1 7' >"$scratch/a.mtx"
run "$MPIEXEC" -n 2 cyclic slabs "$scratch/a.mtx" --grid 1x2 --rows 2 --to VC,STAR --to-align 1,0
prints "0${tab}0${tab}1${tab}0.5${tab}1${tab}1"
prints "1${tab}2${tab}0${tab}7${tab}0${tab}1"

refuses() {
  message=$1
  shift
  run cyclic "$@"
  fails
  prints "$message"
}
refuses "as in 2x3" layout --grid 6 --dist MC,MR --size 7x5
refuses "at least 1 row" layout --grid 0x3 --dist MC,MR --size 7x5
refuses "too large" layout --grid 99999999999x1 --dist MC,MR --size 7x5
refuses "[MC,MR] [MR,MC]" layout --grid 2x3 --dist MC,MC --size 7x5
refuses "MR allows 0 to 2" layout --grid 2x3 --dist MC,MR --size 7x5 --align 0,3
refuses "allows 0 to 5" layout --grid 2x3 --dist CIRC,CIRC --size 7x5 --root 6
refuses "col or row" layout --grid 2x3 --dist MC,MR --size 7x5 --order diagonal
refuses "not -7" layout --grid 2x3 --dist MC,MR --size -7x5
refuses "would list over" layout --grid 2x3 --dist MC,MR --size 1000000000x5 --format tsv
refuses "--rank 0" plan --grid 100x100 --from MC,MR --to MR,MC --size 7x5
refuses "6 ranks" plan --grid 2x3 --to-grid 2x2 --from MC,MR --to MR,MC --size 7x5
refuses "there is no type 'vektor'" datatype 'vektor(1, 1, 1, int)'
refuses "expected a number from 0 to 10000 at '-1, int)'" datatype 'contiguous(-1, int)'
refuses "expected ')' at the end" datatype 'contiguous(2, int'
refuses "a type for each length" datatype 'struct([1,1], [0,8], [int])'
refuses "sticks out on axis 0" datatype 'subarray([4], [2], [3], int)'
refuses "may reach over" datatype 'vector(10000, 1, 10000, contiguous(10000, int))'
refuses "cannot be negative" datatype int --count -1
refuses "at least one row" slabs "$scratch/a.mtx" --grid 1x1 --rows 0 --to VC,STAR
refuses "2x3" slabs "$scratch/a.mtx" --grid 2x3 --rows 1 --to VC,STAR

finish
