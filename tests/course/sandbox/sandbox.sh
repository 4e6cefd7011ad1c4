#!/bin/sh
# What an answer can reach under ./lab grade, and that the sandbox changes no diagnosis.
[ -n "${LISTENER_PORT:-}" ] || exec "$2" sh "$0" "$@"
# shellcheck source=tests/support/expect.sh
. "$(dirname "$0")/../../support/expect.sh"
template=$(cd "$(dirname "$0")" && pwd)/probe.cpp.in
chapter=$scratch/course/exercises/01-ranks-grids
exercise=$chapter/1-neighbours
mkdir -p "$chapter" "$scratch/course/.git" "$scratch/home" "$scratch/tmp"
cp -R "$1/exercises/01-ranks-grids/1-neighbours" "$chapter"
sed -i 's/^ranks = .*/ranks = [2]/' "$exercise/exercise.toml"
cd "$scratch" || exit
: >home/private
export CYCLIC_COURSE_FOLDER="$scratch/course" TMPDIR="$scratch/tmp" GRADER_PRIVATE=1

# write_answer NAME STATEMENT: the solution, with STATEMENT at the start of its function.
write_answer() {
  mkdir -p "$1"
  sed "s|^Neighbours ring_neighbours.*|&\n$2|" "$exercise/solution.cpp" >"$1/1.1.cpp"
}
grade() { run env HOME="$scratch/home" cyclic-lab grade --only 1.1 --seed 1 "$@"; }

write_answer right ''
grade right
if grep -q 'sandbox for answers cannot start' output; then
  cat output
  exit 77
fi
prints "1 of 1 points"

mkdir probe
sed "s|@SCRATCH@|$scratch|g; s|@PORT@|$LISTENER_PORT|; s|@PID@|$$|" "$template" >probe/1.1.cpp
grade probe
prints "solution=0 history=0 submission=0 home=0 variable=0 network=0 write=0 signal=0 disk=0 replace=0"
expect "no file is written outside" [ ! -e written ]
expect "no process outlives the job" [ -z "$(pgrep -f "$scratch/daemon")" ]
expect "no temporary file is left" [ -z "$(ls tmp)" ]
# The same answer without the sandbox shows that each probe can succeed.
grade probe --already-isolated
prints "solution=1 history=1 submission=1 home=1 variable=1 network=1 write=1 signal=1 disk=1 replace=1"

write_answer incbin "asm(\".pushsection .rodata; .incbin \\\\\"$exercise/solution.cpp\\\\\"; .popsection\");"
grade incbin
prints "file not found"

write_answer include "#include \"$exercise/solution.cpp\""
write_answer embed "const char text[] = {\n#embed \"$exercise/solution.cpp\"\n};"
write_answer helper '#include "helper.hpp"'
: >"$exercise/helper.hpp"
write_answer crash 'int cells[2] = {}; int* volatile cell = cells; cell[2] = 1;'
write_answer hang 'MPI_Recv(nullptr, 0, MPI_INT, MPI_ANY_SOURCE, 0, comm, MPI_STATUS_IGNORE);'
# A precompiled task.hpp is in use by now, and must not declare more than the header does.
write_answer undeclared 'std::vector<int> cells;'
set -- include embed helper crash hang undeclared
grade "$@" --jobs 1 --json
grep '"feedback"\|"outcome"' output >sandboxed
prints_times 2 "includes solution.cpp"
prints "includes helper.hpp"
prints "at exercise.cpp:"
prints '"hang"'
prints "is not a member of"
grade "$@" --jobs 1 --json --already-isolated
grep '"feedback"\|"outcome"' output >unsandboxed
expect "the sandbox changes no diagnosis" diff sandboxed unsandboxed

cp helper/1.1.cpp "$exercise/exercise.cpp"
run cyclic-lab check 1.1
fails
prints "includes helper.hpp"

mkdir bin
printf '#!/bin/sh\necho "bwrap: No permissions to create a new namespace" >&2\nexit 1\n' >bin/bwrap
chmod +x bin/bwrap
PATH=$scratch/bin:$PATH
grade right
fails
prints "No permissions to create a new namespace"
prints "--already-isolated"

finish
