#!/bin/sh
# Nothing in a manifest is silently ignored.
# shellcheck source=tests/support/expect.sh
. "$(dirname "$0")/../../support/expect.sh"
export CYCLIC_COURSE_FOLDER="$scratch"
manifest=$scratch/exercises/01-sample/1-sample/exercise.toml
mkdir -p "$(dirname "$manifest")" "$scratch/chapters/01-sample"

# expect_error TEXT MESSAGE
expect_error() {
  printf '%b\n' "$1" >"$manifest"
  run cyclic-lab list
  fails
  prints "$(basename "$manifest"):$2"
}
edit='replace = "a"\nwith = "b"'
expect_error 'point = 5' '1: unknown key point'
expect_error "[[wrong]]\n$edit\npoints = 5" '4: unknown key points in the table wrong'
expect_error "[[right]]\n$edit\nexpect = 'hang'" '4: unknown key expect in the table right'
expect_error '[starter]\npoints = 5' '2: unknown key points in the table starter'
expect_error '[grading]\npoints = 5' '1: unknown key grading'
expect_error '[[starter]]' '1: starter must be a table'
expect_error 'wrong = "a"' '1: wrong must be tables'
for value in '"5"' true 2.5 -1 4294967297; do
  expect_error "points = $value" '1: points must be a whole number'
done
expect_error 'cases = 0' '1: cases must be a whole number, 1 or more'
expect_error 'ranks = [1, "2"]' '1: ranks must be a whole number'
expect_error 'title = 5' '1: title must be text'
expect_error 'forbid = [5]' '1: forbid must be text'
expect_error 'whole_library = "true"' '1: whole_library must be true or false'

printf '\357\273\277title = "Sample"\r\npoints = 5\r\n' >"$manifest"
run cyclic-lab list
succeeds
prints Sample

manifest=$scratch/chapters/01-sample/chapter.toml
expect_error 'hour = 2' '1: unknown key hour'
expect_error 'hours = "2"' '1: hours must be a number'

finish
