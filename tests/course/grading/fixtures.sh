# shellcheck shell=sh
# Shared by the grader's tests, whose arguments are the checkout and the cmake program.
# shellcheck source=tests/support/expect.sh
. "$1/tests/support/expect.sh"
checkout=$1
cmake=$2
neighbours=$checkout/exercises/01-ranks-grids/1-neighbours
if [ ! -f "$neighbours/solution.cpp" ]; then
  echo "Skipped: these tests need the solutions, and this is a handout."
  exit 77
fi
export CYCLIC_GRADING_DIRECTORY="$scratch/state"
mkdir "$scratch/work"
cd "$scratch/work" || exit

# write_file PATH: writes standard input there.
write_file() { mkdir -p "$(dirname "./$1")" && cat >"./$1"; }

# print_answer NUMBER [COMMENT]: a right answer that is not byte-identical to the authors'.
print_answer() {
  echo "// ${2:-A sample answer.}"
  cat "$checkout/exercises/$(printf %02d "${1%.*}")"-*/"${1#*.}"-*/solution.cpp
}

# create_zip ZIP DIRECTORY: packs the entries of DIRECTORY, and removes it.
create_zip() {
  mkdir -p "$(dirname "$1")"
  (cd "$2" && LC_ALL=C.UTF-8 "$cmake" -E tar cf "$scratch/new.zip" --format=zip -- *)
  rm -r "$2"
  mv "$scratch/new.zip" "$1"
}

# list_answers ARGUMENT...: runs --dry-run, and puts the label on each line: LABEL|NUMBER|FILE.
list_answers() {
  run cyclic-lab grade --dry-run "$@"
  awk '/^$/ { is_list = 1 } is_list || /^lab: / { print; next }
       /^[^ ]/ { label = $0; next } { print label "|" $1 "|" substr($0, 9) }' \
    "$scratch/output" >"$scratch/table"
  mv "$scratch/table" "$scratch/output"
}

expect_line() { expect "it prints the line: $1" grep -qxF -- "$1" "$scratch/output"; }
expect_absent() { prints_times 0 "$1"; }
