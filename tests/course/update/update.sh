#!/bin/sh
# ./lab update from one handout to a later one, and the caches that an update must not fool.
# shellcheck source=tests/support/expect.sh
. "$(dirname "$0")/../../support/expect.sh"
cd "$scratch" || exit
chapter=exercises/01-ranks-grids
solved=$chapter/1-neighbours untouched=$chapter/2-pass-right edited=$chapter/3-deal-cards
cyclic-lab handout old --only 1.1,1.2,1.3,3.1 >/dev/null
cyclic-lab handout new --only 1.1,1.2,1.3,2.1 >/dev/null
export CYCLIC_COURSE_FOLDER="$scratch/old"
expect_state() {
  run cyclic-lab list
  expect "exercise $1 is listed as $2" grep -q "^  $1 *$2 " output
}

# The learner's copy. The progress is in the form of version 0.2.0.
mkdir -p old/.progress/01-ranks-grids/1-neighbours old/src/project
cp "$1/$solved/solution.cpp" "old/$solved/exercise.cpp"
cp "$1/$solved/solution.cpp" old/.progress/01-ranks-grids/1-neighbours/passed.cpp
sed -i 's/$/\r/' "old/$untouched/exercise.cpp"
own_files="notes.txt src/project/main.cpp $edited/helper.hpp chapters/01-ranks-grids/own.cpp"
for file in $own_files "$edited/exercise.cpp" README.md LICENSE; do echo "// Learner" >>"old/$file"; done
expect_state 1.1 solved
expect_state 1.2 "your turn"
cp -R old released
rm released/.course-files
run cyclic-lab check 1.1
succeeds

# The later handout: a stricter check with an old time, new starters, and a moved source file.
sed -i 's/run\.comm()/(run.fail("The corrected check."), run.comm())/' "new/$solved/check.cpp"
for file in "$untouched/.starter" "$edited/.starter" README.md; do echo "// Corrected" >>"new/$file"; done
echo "// Instructor" >>"new/$untouched/exercise.cpp"
mv new/src/lab/list.cpp new/src/lab/listing.cpp
find new -type f -exec touch -d 2001-01-01 {} +
"$2" -E tar cf new.zip --format=zip new

for source in old missing new/docs new/README.md; do
  run cyclic-lab update $source
  fails
done
mkdir old/src/lab/listing.cpp
run cyclic-lab update new
fails
prints "Nothing has been changed"
rmdir old/src/lab/listing.cpp

expect_updated() {
  for file in $own_files "$edited/exercise.cpp"; do expect "$file is kept" grep -q Learner "$1/$file"; done
  expect "the starter is refreshed" cmp "new/$untouched/.starter" "$1/$untouched/exercise.cpp"
  expect "an edited course file is backed up" grep -q Learner "$1/.progress/backups/1/README.md"
  expect "and replaced" cmp new/README.md "$1/README.md"
  expect "a moved source is removed" [ ! -e "$1/src/lab/list.cpp" ]
  expect "its time is fresh" [ -n "$(find "$1/src/lab/listing.cpp" -newer "$1/notes.txt")" ]
  expect "the new chapter is there" [ -f "$1/chapters/02-distributions/README.md" ]
  expect "an absent chapter stays" [ -f "$1/chapters/03-owners/example.cpp" ]
  expect "./lab can be run" [ -x "$1/lab" ]
}
run cyclic-lab update new.zip
succeeds
prints "1.1 Find your neighbours no longer passes"
prints "$edited/exercise.cpp"
expect_updated old
expect "an edit stays where the course has not changed" grep -q Learner old/LICENSE
expect_state 1.1 started
expect_state 3.1 "your turn"
run cyclic-lab update new
succeeds
expect "a second update changes nothing" [ ! -e old/.progress/backups/2 ]

# A copy with no inventory, whose update was interrupted after it had replaced one starter.
cp "new/$untouched/.starter" "released/$untouched/exercise.cpp"
echo "./lab update new" >released/.progress/update-incomplete
run sh released/lab check
fails
prints "To finish it: ./lab update new"
run cyclic-lab update new --into released
succeeds
prints "no longer passes"
expect_updated released
expect "the update is complete" [ ! -e released/.progress/update-incomplete ]

run cyclic-lab update "$1"
succeeds
expect "a handout gets no solutions" [ -z "$(find old -name 'solution*')" ]
run cyclic-lab check 1.1
succeeds
expect_state 1.1 solved
echo "// Changed" >>"old/$solved/task.hpp"
expect_state 1.1 recheck

run cyclic-lab handout third --only 1.3
expect "a handout has no header of the learner's" [ ! -e "third/$edited/helper.hpp" ]

git init --quiet old
for file in submissions/sample/1.1.cpp grades-lab1/grades.csv grades/grades.txt roster.csv answers.zip .progress/file; do
  expect "git ignores $file" git -C old check-ignore --quiet $file
done

finish
