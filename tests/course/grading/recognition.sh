#!/bin/sh
# Which file of a submission answers which exercise. Nothing is compiled.
# shellcheck source=tests/course/grading/fixtures.sh
. "$(dirname "$0")/fixtures.sh"

# Every solution, renamed and without its comments, answers exactly its own exercise.
for solution in "$checkout"/exercises/*/*/solution.cpp; do
  number=$(echo "${solution#"$checkout"/}" | sed -E 's|exercises/0?([0-9]+)-[^/]*/([0-9]+)-.*|\1.\2|')
  student=student$(echo "$number" | tr . x)
  sed 's|//.*||' "$solution" | write_file "all/$student/work.cpp"
  echo "all/$student|$number|work.cpp" >>expected
done
list_answers all/*
grep '|.*|[^(]' "$scratch/output" | sort >actual
expect "each solution answers one exercise" [ "$(sort expected)" = "$(cat actual)" ]

print_answer 1.1 | write_file "renamed/exercise (1).cpp"
print_answer 1.2 | write_file renamed/solution_1.2.cpp
print_answer 1.1 | write_file misnamed/1.2.cpp
print_answer 1.1 | write_file text/answer.txt
print_answer 1.1 | write_file own-solution/1-neighbours/solution.cpp
print_answer 1.1 | iconv -f UTF-8 -t UTF-16 | write_file utf16/a.cpp
{ print_answer 1.1 && print_answer 1.2; } | write_file combined/lab.cpp
print_answer 1.1 | sed 's/ring_neighbours/ring_neighbors/' | write_file misspelled/lab_1_1.cpp
print_answer 1.1 | sed 's/^Neighbours \(.*\) {/auto \1 noexcept -> Neighbours {/' |
  write_file trailing-type/a.cpp
write_file mentions/a.cpp <<'END'
// Neighbours ring_neighbours(MPI_Comm comm) {
/* Neighbours ring_neighbours(MPI_Comm comm) { */
#if 0
Neighbours ring_neighbours(MPI_Comm comm) { return {}; }
#endif
const char* text = "Neighbours ring_neighbours(MPI_Comm comm) {";
const char* raw = R"x(
Neighbours ring_neighbours(MPI_Comm comm) {
)x";
Neighbours ring_neighbours(MPI_Comm comm);
int main() { if (ring_neighbours(MPI_COMM_WORLD).left) { return 1'000; } }
END
list_answers --only 1.1,1.2 renamed misnamed text own-solution utf16 combined misspelled \
  trailing-type mentions
expect_line "renamed|1.1|exercise (1).cpp"
expect_line "renamed|1.2|solution_1.2.cpp"
expect_line "misnamed|1.1|1.2.cpp"
expect_line "misnamed|1.2|(missing)"
expect_line "text|1.1|answer.txt"
expect_line "own-solution|1.1|1-neighbours/solution.cpp"
expect_line "utf16|1.1|a.cpp"
expect_line "combined|1.1|lab.cpp"
expect_line "combined|1.2|lab.cpp"
expect_line "misspelled|1.1|lab_1_1.cpp"
expect_line "trailing-type|1.1|a.cpp"
expect_line "mentions|1.1|(missing)"
prints "mentions: these C++ files answer no exercise"

# Several files for one exercise.
print_answer 1.1 old | write_file two-versions/1-neighbours/exercise.cpp
print_answer 1.1 new | write_file two-versions/1.1.cpp
print_answer 1.1 | write_file copies/a.cpp
print_answer 1.1 | sed 's/$/\r/' | write_file copies/b.cpp
sed 1d "$neighbours/.starter" | write_file with-starter/1-neighbours/exercise.cpp
print_answer 1.1 | write_file with-starter/a.cpp
write_file with-solution/solution.cpp <"$neighbours/solution.cpp"
print_answer 1.1 | write_file with-solution/a.cpp
print_answer 1.1 | write_file with-helper/a.cpp
{ print_answer 1.1 && print_answer 1.2 | sed 's/^}/  ring_neighbours(comm);\n}/'; } |
  write_file with-helper/b.cpp
print_answer 1.1 new | write_file with-backup/a.cpp
print_answer 1.1 old | write_file with-backup/a.cpp~
list_answers --only 1.1 two-versions copies with-starter with-solution with-helper with-backup
prints "with-backup: 1.1: graded a.cpp, and not a.cpp~"
expect_line "two-versions|1.1|(ambiguous)"
expect_line "    1-neighbours/exercise.cpp"
expect_line "    1.1.cpp"
expect_line "copies|1.1|a.cpp"
expect_line "with-starter|1.1|a.cpp"
expect_line "with-solution|1.1|a.cpp"
prints "with-solution: 1.1: graded a.cpp, and not solution.cpp"
expect_line "with-helper|1.1|a.cpp"

# A whole checkout, configured in place and in build/, with one exercise solved.
mkdir whole
for name in CMakeLists.txt environment.yml chapters exercises src tests; do
  cp -R "$checkout/$name" whole
done
for directory in whole/exercises/*/*/; do cp "$directory.starter" "${directory}exercise.cpp"; done
touch whole/CMakeCache.txt
write_file whole/build/CMakeCache.txt </dev/null
print_answer 1.1 | write_file whole/exercises/01-ranks-grids/1-neighbours/exercise.cpp
for path in build/1.1.cpp .progress/1.1.cpp __MACOSX/1.1.cpp; do
  print_answer 1.1 stale | write_file "whole/$path"
done
echo 'int main() {}' | write_file whole/src/from_another_version.cpp
list_answers whole
expect_line "whole|1.1|exercises/01-ranks-grids/1-neighbours/exercise.cpp"
prints_times "$(($(wc -l <expected) - 1))" "(not-started)"
prints "Nothing needs attention."

finish
