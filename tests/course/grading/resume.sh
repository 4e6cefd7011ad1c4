#!/bin/sh
# Saved seeds and results: a stopped run resumes, and a second run gives the same marks.
# shellcheck source=tests/course/grading/fixtures.sh
. "$(dirname "$0")/fixtures.sh"
mkdir -p course/exercises
cp -R "$checkout/exercises/02-distributions" course/exercises
export CYCLIC_COURSE_FOLDER="$PWD/course"
grade_class() { run cyclic-lab grade --already-isolated --only 2.1 --jobs 1 "$@"; }
count_results() { find "$scratch/state/results" -type f ! -name '*.*' 2>/dev/null | wc -l; }

# stop_grader SIGNAL COUNT: signals a run as soon as COUNT results are saved.
stop_grader() {
  TMPDIR=$scratch cyclic-lab grade --already-isolated --only 2.1 --jobs 1 class/* -o grades \
    >"$scratch/output" 2>&1 &
  while [ "$(count_results)" -lt "$2" ] && kill -0 $! 2>/dev/null; do sleep 0.02; done
  kill -s "$1" $!
  wait $!
}

for name in a b c d; do print_answer 2.1 $name | write_file class/$name/a.cpp; done
stop_grader INT 1
prints "The same command resumes."
run cat grades/grades.csv
prints '"class/a","02-distributions/1-my-indices",1,1,"passed"'
prints '"class/d","02-distributions/1-my-indices",0,1,"not-graded"'
stop_grader KILL "$(($(count_results) + 1))"
saved_count=$(count_results)
grade_class class/* -o grades
succeeds
prints "Already checked: $((saved_count))"
prints_times 4 "1 of 1 points"
grade_class class/* -o again
prints "Answers to check: 0,"
expect "a second run gives the same marks and seed" cmp grades/grades.json again/grades.json

echo "An instructor's edit" >>grades/gradebook.csv
grade_class class/* -o grades
fails
prints "has been edited"

# An exercise keeps its seed in any selection. Another assignment, or course, has another.
get_seed() { cyclic-lab grade --already-isolated --only "$1" absent 2>&1 | grep "Graded with"; }
seed=$(get_seed 2.1)
expect "2.2 has another seed" [ "$(get_seed 2.2)" != "$seed" ]
run get_seed 2
prints "${seed#Graded with } for 2.1"
expect "the seed is random" [ "$(CYCLIC_GRADING_DIRECTORY=$scratch/other get_seed 2.1)" != "$seed" ]

# A corrected manifest or check is applied, whatever its modification time.
exercise=course/exercises/02-distributions/1-my-indices
echo 'this does not compile' >>$exercise/check.cpp
touch -t 200001010000 $exercise/check.cpp
grade_class class/a
expect_absent "Already checked: 1"
cp "$checkout/${exercise#course/}/check.cpp" $exercise
grade_class class/a --seed 5
prints "Answers to check: 1,"

# A timeout is never saved.
{ echo '#include <unistd.h>' && print_answer 2.1 | sed 's/^  return/  sleep(1000);\n&/'; } |
  write_file sleeps/a.cpp
saved_count=$(count_results)
grade_class sleeps --time-limit 3
prints "Answers to check: 1,"
prints "0 of 1 points"
expect "no result is saved" [ "$(count_results)" -eq "$saved_count" ]

finish
