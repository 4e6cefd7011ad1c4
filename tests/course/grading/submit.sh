#!/bin/sh
# ./lab submit in a handout.
# shellcheck source=tests/course/grading/fixtures.sh
. "$(dirname "$0")/fixtures.sh"
run cyclic-lab handout handout --only 2.1,2.2
print_answer 2.1 | write_file handout/exercises/02-distributions/1-my-indices/exercise.cpp
submit_answers() { run env CYCLIC_COURSE_FOLDER="$PWD/handout" cyclic-lab submit --only 2 "$@"; }

submit_answers
succeeds
prints "submission.zip: 1 of 2 points"
prints "not-started"
list_answers --only 2.1,2.2 submission.zip
expect_line "submission.zip|2.1|submission.zip/exercises/02-distributions/1-my-indices/exercise.cpp"
expect_line "submission.zip|2.2|(not-started)"

# Where no sandbox can start, the grader stops, but students can still check their own code.
printf '#!/bin/sh\nexit 1\n' | write_file mock/bwrap
chmod +x mock/bwrap
PATH=$PWD/mock:$PATH
run cyclic-lab grade --only 2.1 submission.zip
fails
prints "--already-isolated"

# It replaces its own archive, and nothing else.
submit_answers
succeeds
prints "submission.zip: 1 of 2 points"
echo "A report" | write_file other/report.txt
create_zip other.zip other
cp other.zip before.zip
submit_answers -o other.zip
fails
prints "nothing is overwritten"
expect "the other archive is intact" cmp before.zip other.zip
mkdir edited
(cd edited && "$cmake" -E tar xf ../submission.zip && echo "A report" >report.txt &&
  "$cmake" -E tar cf ../submission.zip --format=zip exercises report.txt .cyclic-submission)
submit_answers
fails
submit_answers -o answer.cpp
fails
prints "must end in .zip"

finish
