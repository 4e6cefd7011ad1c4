#!/bin/sh
# cyclic multiply, on cases worked out by hand.
# shellcheck source=tests/support/expect.sh
. "$(dirname "$0")/../support/expect.sh"
cd "$scratch" || exit 1

# matrix FILE BANNER LINE...
matrix() {
  file=$1
  shift
  printf '%%%%MatrixMarket matrix ' >"$file"
  printf '%s\n' "$@" >>"$file"
}
on() {
  ranks=$1
  shift
  run "$MPIEXEC" -n "$ranks" cyclic multiply "$@"
}
# writes BANNER LINE...
writes() {
  succeeds
  matrix expected.mtx "$@"
  expect "c.mtx holds $*" cmp -s expected.mtx c.mtx
  rm -f c.mtx
}

matrix a.mtx "coordinate integer general" "2 3 3" "1 1 2" "2 3 -1" "1 2 2"
matrix b.mtx "array real general" "3 2" 1 2 3 0.5 0.25 8
matrix ones.mtx "coordinate pattern general" "2 1 2" "1 1" "2 1"
matrix z.mtx "coordinate complex general" "2 1 2" "1 1 1 2" "2 1 3 4"

run cyclic multiply a.mtx b.mtx -o c.mtx
prints "2x3, 3 entries, Frobenius norm 3"
prints "traffic    0 bytes"
writes "array real general" "2 2" 6 -3 1.5 -8
for algorithm in inner-panel outer-panel planned; do
  on 3 a.mtx b.mtx -o c.mtx --algorithm "$algorithm"
  prints_times 1 "algorithm  $algorithm, on a 1x3 grid"
  writes "array real general" "2 2" 6 -3 1.5 -8
  on 2 a.mtx ones.mtx -o c.mtx --transpose --algorithm "$algorithm"
  writes "array real general" "3 1" 2 2 -1
done
on 6 z.mtx ones.mtx -o c.mtx --transpose
prints "chosen for the least traffic"
writes "array complex general" "1 1" "4 6"
on 2 z.mtx z.mtx -o c.mtx --adjoint
writes "array complex general" "1 1" "30 0"

matrix unsigned.mtx "array unsigned-integer general" "1 1" 18446744073709551615
ln -s c.mtx link.mtx
on 2 ones.mtx unsigned.mtx -o link.mtx
writes "array real general" "2 1" 18446744073709551616 18446744073709551616

echo precious >c.mtx
# Standard output is a regular file here, which a rename would replace.
run sh -c 'cyclic multiply a.mtx b.mtx -o /dev/stdout >>c.mtx'
fails
prints "it is an open file descriptor"
refuses() {
  message=$1
  shift
  on 2 "$@"
  fails
  prints_times 1 "$message"
  expect "c.mtx is untouched" [ "$(cat c.mtx)" = precious ]
}
matrix short.mtx "coordinate real general" "2 3 2" "1 1 5"
matrix comma.mtx "array real general" "3 1" 1 2 3,5
matrix vast.mtx "coordinate real general" "1000000000000000 3 1" "1 1 5"
matrix square.mtx "coordinate real general" "1152921504606846976 1152921504606846976 1" "1 1 5"
matrix tall.mtx "coordinate real general" "1152921504606846976 1 1" "1 1 5"
refuses "short.mtx:2: this line promises 2 entries" short.mtx b.mtx -o c.mtx
refuses "comma.mtx:5: the value '3,5' is not a number" a.mtx comma.mtx -o c.mtx
refuses "vast.mtx:2: the product is 1000000000000000x2" vast.mtx b.mtx -o c.mtx
refuses "tall.mtx:2: B is 1152921504606846976x1" square.mtx tall.mtx -o c.mtx
refuses "absent.mtx: cannot be read" a.mtx absent.mtx -o c.mtx
refuses "ones.mtx:2: B is 2x1, but needs 3 rows, as A is 2x3 (a.mtx:2); did you mean --transpose?" \
  a.mtx ones.mtx -o c.mtx
refuses "no/c.mtx: cannot be written: there is no directory" short.mtx b.mtx -o no/c.mtx
refuses "/dev/stdout: cannot be written" a.mtx b.mtx -o /dev/stdout
refuses "choose auto, inner-panel" a.mtx b.mtx -o c.mtx --algorithm fast
refuses "--output is required" a.mtx b.mtx

# With this setting starting MPI fails, so the other commands must not have started it.
without_mpi() { run env CYCLIC_EXPECT_RANKS=9 cyclic "$@"; }
without_mpi multiply a.mtx b.mtx -o c.mtx
prints "9 ranks were asked for"
without_mpi layout --grid 2x3 --dist MC,MR --size 7x5
succeeds
without_mpi plan --grid 2x3 --from MC,MR --to VC,STAR --size 7x5
succeeds

finish
