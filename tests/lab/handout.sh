#!/bin/sh
# ./lab handout and ./lab gradescope, from a course in which the instructor has left answers.
# shellcheck source=tests/support/expect.sh
. "$(dirname "$0")/../support/expect.sh"
id=04-gather-scatter/1-pack
mkdir -p "$scratch/course/.progress"
cp -R "$1/exercises" "$scratch/course"
cd "$scratch" || exit
for name in "exercises/$id/exercise.cpp" "exercises/$id/mine.cpp" .progress/passed.cpp; do
  cp "$1/exercises/$id/solution.cpp" "course/$name"
done
{ echo "points = 7" && cat "$1/exercises/$id/exercise.toml"; } >"course/exercises/$id/exercise.toml"
export CYCLIC_COURSE_FOLDER="$scratch/course"
in_copy() { run env CYCLIC_COURSE_FOLDER="$scratch/$1" cyclic-lab "$2" "$3"; }
prints_nothing() { expect "it prints nothing" [ ! -s "$scratch/output" ]; }

run cyclic-lab handout all
succeeds
prints "remain open to read"
run find all -name 'solution*' -o -name mine.cpp -o -name .git -o -name .progress -o -name CMakeCache.txt
prints_nothing
run grep -rlE '^\[\[(wrong|right)' all/exercises
prints_nothing
expect "the answer is the starter" cmp "$1/exercises/$id/.starter" "all/exercises/$id/exercise.cpp"
expect "./lab can be run" [ -x all/lab ]
in_copy all list --json
expect "the exercises are the same" [ "$(cat output)" = "$(cyclic-lab list --json)" ]
in_copy all solution 4.1
fails
prints "is a handout"
in_copy all verify 4.1
fails
prints "is a handout"

echo mine >all/README.md
run cyclic-lab handout all
fails
expect "nothing is overwritten" [ "$(cat all/README.md)" = mine ]
run cyclic-lab handout none --only 99
fails
expect "nothing is written" [ ! -e none ]

run cyclic-lab handout some --only 3..4,12.1 --hints 1
prints "with 11 of the exercises"
run ls some/exercises some/chapters/11-sparse-matrices
prints_times 4 -
prints from_scratch.hpp
expect "only headers of an absent chapter" [ ! -e some/chapters/11-sparse-matrices/README.md ]
find some/docs some/chapters -name '*.md' -exec sed -n 's|^```{listing} /\([^ ]*\).*|some/\1|p' {} + >listed
run sh -c 'xargs ls <listed'
expect "the site's listings are all there" [ "$status" -eq 0 ]
in_copy some hint 4.1
prints "Hint 1 of 1"
prints "no more hints"

run cyclic-lab gradescope all.zip
fails
prints "Choose fewer"
run cyclic-lab gradescope four.zip --only 4
prints "points to 11"
run cyclic-lab gradescope four.zip --only 4
fails

# Without the build that setup.sh makes, the autograder fails, and must still leave its results.
mkdir -p autograder/source autograder/submission
(cd autograder/source && "$2" -E tar xf ../../four.zip)
expect "setup.sh is at the top" [ -x autograder/source/setup.sh ]
cp autograder/source/run_autograder autograder
run autograder/run_autograder
run cat autograder/results/results.json
prints '"score": 0'
prints "The autograder failed"

cp "$1/exercises/$id/solution.cpp" autograder/submission/4.1.cpp
run env CYCLIC_COURSE_FOLDER="$scratch/autograder/source/course" cyclic-lab grade autograder/submission --gradescope
succeeds
prints '{"score":7,'
prints '"number":"4.2"'

finish
