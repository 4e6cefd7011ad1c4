#!/bin/sh
# archives.sh CMAKE: cyclic on compressed files and archives.
# shellcheck source=tests/support/expect.sh
. "$(dirname "$0")/../support/expect.sh"
cmake=$1
cd "$scratch" || exit 1
mkdir temporary out
export TMPDIR="$scratch/temporary"

# write_matrix FILE VALUE: a 1x1 matrix.
write_matrix() {
  mkdir -p "$(dirname "$1")"
  printf '%%%%MatrixMarket matrix array real general\n1 1\n%s\n' "$2" >"$1"
}
run_multiply() { run "$MPIEXEC" -n 2 cyclic multiply "$@"; }
# expect_value FILE VALUE
expect_value() {
  rm -f c.mtx
  run_multiply "$1" one.mtx.gz -o c.mtx
  succeeds
  expect "$1 holds $2" [ "$(tail -n 1 c.mtx)" = "$2" ]
}
# expect_error FILE MESSAGE
expect_error() {
  run_multiply "$1" one.mtx.gz -o out/c.mtx.gz
  fails
  prints_times 1 "$2"
}

write_matrix one.mtx 1
gzip one.mtx
write_matrix m/m.mtx 7
write_matrix m/m_b.mtx 8
write_matrix m/m_coord.mtx 9
echo names >m/m_nodename.txt
echo attributes >m/._m.mtx

# As SuiteSparse publishes it, whatever the order of the members and the name of the file.
tar -czf m.tar.gz m/m_b.mtx m/m_nodename.txt m/._m.mtx m/m.mtx m/m_coord.mtx
expect_value m.tar.gz 7
tar -cf renamed.mtx ./m
expect_value renamed.mtx 7
"$cmake" -E tar cf m.zip --format=zip m
expect_value m.zip 7
"$cmake" -E tar cJf single.tar.xz m/m_nodename.txt m/m_b.mtx
expect_value single.tar.xz 8
"$cmake" -E tar cf nested.zip --format=zip m.tar.gz
expect_value nested.zip 7
run "$MPIEXEC" -n 2 cyclic slabs m.tar.gz --grid 2x1 --rows 1 --to VC,STAR
prints "$(printf '0\t0\t0\t7\t')"

write_matrix m/other.mtx 6
tar -czf ambiguous.tar.gz m/m.mtx m/other.mtx
expect_error ambiguous.tar.gz "ambiguous.tar.gz: the archive has 2 members that could be the matrix"
prints "m/m.mtx, m/other.mtx"
tar -czf auxiliary.tar.gz m/m_b.mtx m/m_coord.mtx
expect_error auxiliary.tar.gz "m/m_b.mtx, m/m_coord.mtx"
tar -czf empty.tar.gz out
expect_error empty.tar.gz "empty.tar.gz: the archive has no regular file"

write_matrix bad/bad.mtx 2,5
gzip -c bad/bad.mtx >bad.mtx.gz
expect_error bad.mtx.gz "cyclic: bad.mtx.gz:3: the value '2,5'"
tar -czf bad.tar.gz bad
expect_error bad.tar.gz "cyclic: bad.tar.gz(bad/bad.mtx):3: the value '2,5'"
# Only the gzip trailer is lost, after the tar archive's end marker.
head -c "$(($(wc -c <m.tar.gz) - 4))" m.tar.gz >truncated.tar.gz
expect_error truncated.tar.gz "truncated.tar.gz: the compressed data is corrupt or truncated"
head -c "$(($(wc -c <m.zip) - 4))" m.zip >truncated.zip
expect_error truncated.zip "truncated.zip: the archive is truncated"
# Cut between two members, it would hold only m_b.mtx.
gzip -dc m.tar.gz | head -c 1024 >truncated.tar
expect_error truncated.tar "truncated.tar: the archive is truncated"

run_multiply m.tar.gz one.mtx.gz -o out/c.tar.gz
fails
prints_times 1 "out/c.tar.gz: cannot be written: the suffix .tar.gz is not supported"
expect "no failure leaves a file" [ -z "$(ls -A out)" ]

for format in gz:gzip bz2:bzip2 xz:xz zst:zstd; do
  tool=${format#*:}
  output=out/c.mtx.${format%:*}
  if ! command -v "$tool" >/dev/null; then
    echo "skipped: $tool is not installed"
    continue
  fi
  "$tool" -c m/m.mtx >compressed
  run_multiply compressed one.mtx.gz -o "$output"
  succeeds
  expect "$output is valid" "$tool" -q -t "$output"
  expect "$tool expands $output" [ "$("$tool" -dc "$output")" = "$(cat m/m.mtx)" ]
done
expect "no temporary file is left" [ -z "$(find . -name '.cyclic-*')" ]

finish
