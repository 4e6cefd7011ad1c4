#!/bin/sh
# ./lab grade on the small course beside this script: what students hand in, and what goes wrong.
# shellcheck source=tests/support/expect.sh
. "$(dirname "$0")/../support/expect.sh"
CYCLIC_COURSE_FOLDER=$(cd "$(dirname "$0")/course" && pwd)
export CYCLIC_COURSE_FOLDER CYCLIC_GRADING_DIRECTORY="$scratch/state"
id=01-faults/3-code
exercise=$CYCLIC_COURSE_FOLDER/exercises/$id
right=$exercise/solution.cpp
state() { find "$CYCLIC_COURSE_FOLDER" -type f -exec cksum {} + | sort; }
before=$(state)
mkdir "$scratch/class"
cd "$scratch/class" || exit

isolation=
if ! cyclic-lab grade --only 1.3 absent >/dev/null 2>&1; then
  echo "No sandbox can start here, so the answers are graded with --already-isolated."
  isolation=--already-isolated
fi
grade_answers() { cyclic-lab grade $isolation "$@"; }

# put PATH: standard input goes there.
put() { mkdir -p "$(dirname "./$1")" && cat >"./$1"; }
# answer NAME CODE: the solution, with CODE in place of its last statement.
answer() { sed "s|return got;|$2|" "$right" | put "$1/exercises/$id/exercise.cpp"; }
# gets NAME POINTS OUTCOME
gets() { prints "\"$1\",\"$id\",$2,1,\"$3\""; }
lacks() { expect "it does not print: $1" [ "$(LC_ALL=C grep -cF -- "$1" "$scratch/output")" -eq 0 ]; }

# Right answers, wherever they lie. They are equal, so this takes one check.
put "checkout/exercises/$id/exercise.cpp" <"$right"
put "checkout/exercises/$id/exercise (old).cpp" </dev/null
put "checkout/.progress/$id/exercise.cpp" </dev/null
put "checkout/__MACOSX/exercises/$id/exercise.cpp" </dev/null
put "checkout/exercises/02-not-handed-out/3-code/exercise.cpp" </dev/null
put "nested/lab 1/cyclic/exercises/$id/exercise.cpp" <"$right"
put "bare/3-code/Exercise.CPP" <"$right"
put "numbered/1.3.cpp" <"$right"
put "alone/answer.cpp" <"$right"
put "backslashes/exercises\\01-faults\\3-code\\exercise.cpp" <"$right"
{ printf '\357\273\277' && awk '{ printf "%s\r\n", $0 }' "$right"; } | put "windows/$id/exercise.cpp"
iconv -f UTF-8 -t UTF-16 "$right" | put "utf16/$id/exercise.cpp"
# Nothing to check.
awk '{ printf "%s\r\n", $0 }' "$exercise/.starter" | put "untouched/$id/exercise.cpp"
put "untouched/$id/solution.cpp" <"$right"
put "other/01-faults/1-messages/exercise.cpp" <"$right"
put "twice/a/$id/exercise.cpp" <"$right"
put "twice/b/$id/exercise.cpp" </dev/null
put zipped/lab.zip </dev/null
printf '#\0i\0' | put "binary/$id/exercise.cpp"
mkdir -p "link/$id" "pipe/$id" linked-folder
ln -s "$right" "link/$id/exercise.cpp"
ln -s "$scratch/class/checkout/exercises" linked-folder/exercises
mkfifo "pipe/$id/exercise.cpp"
# Wrong answers.
answer broken 'return gott;'
answer hangs 'MPI_Recv(nullptr, 0, MPI_INT, ring.next, 5, comm, MPI_STATUS_IGNORE); return got;'
answer floods 'while (true) std::printf("%999d", 1);'
answer fakes 'std::fopen("litter", "w"); std::puts("Passed\\033[2J\\377\\302\\233<\&]]>"); std::exit(0);'
echo '#include "solution.cpp"' | put "includes/$id/exercise.cpp"
echo "#include <../../../../../../../../../../../..$right>" | put "includes-as-system/$id/exercise.cpp"
printf '#line 4 "%s"\nno code;\n' "$right" | put "quotes/$id/exercise.cpp"
odd=$(printf '=1+"<b>\033[2J\377\n&')
put "$odd/$id/exercise.cpp" <"$right"

run grade_answers --only 1.3 --csv --seed 77 -o ../grades -- * absent
succeeds
for name in checkout nested bare numbered alone backslashes windows utf16; do gets $name 1 passed; done
gets untouched 0 not-started
for name in other zipped linked-folder absent; do gets $name 0 missing; done
prints lab.zip
gets twice 0 ambiguous
prints "b/$id/exercise.cpp"
for name in binary link pipe; do gets $name 0 unreadable; done
gets broken 0 compile-error
gets hangs 0 hang
gets floods 0 runaway-output
gets fakes 0 early-exit
for name in includes includes-as-system quotes; do gets $name 0 forbidden; done
lacks "const Ring"
prints "\"'=1+\"\"<b>"
expect "the course is untouched" [ "$(state)" = "$before" ]
expect "an answer's files go elsewhere" [ ! -e litter ]

for file in grades.txt grades.json grades.csv grades.xml gradebook.csv; do
  run cat "../grades/$file"
  for bytes in '\033' '\377' '\302\233'; do lacks "$(printf %b "$(echo "$bytes" | sed 's/\\/\\0/g')")"; done
done
prints '"checkout",1,1,1'
run cat ../grades/grades.xml
prints 'name="=1+&#34;&#60;b&#62;'
prints '&#60;&#38;]]&#62;'
prints '<property name="seed" value="77"/>'
run cat ../grades/feedback/*-hangs.txt
prints "hangs: 0 of 1 points"
prints "Just this case: ./lab check 1.3 --case"
lacks checkout

run grade_answers untouched -o ../grades
fails
prints "nothing is overwritten"
run grade_answers untouched --json --csv
fails
run grade_answers untouched --only 7
prints "no exercise in chapter 7"
run grade_answers untouched --json
prints '"max_score": 3'

answer sleeps 'sleep(1000); return got;'
# Inside a Slurm job too, the ranks start on this machine.
run env SLURM_JOBID=1 SLURM_NODELIST=localhost SLURM_NNODES=1 SLURM_TASKS_PER_NODE=1 \
  cyclic-lab grade $isolation sleeps --only 1.3 --csv --time-limit 4
succeeds
gets sleeps 0 out-of-time

finish
