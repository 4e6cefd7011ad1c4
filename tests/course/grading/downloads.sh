#!/bin/sh
# Canvas's and Moodle's bulk downloads, in each form that reaches the grader.
# shellcheck source=tests/course/grading/fixtures.sh
. "$(dirname "$0")/fixtures.sh"

print_answer 1.1 | write_file canvas/sampleann_101_9001_exercise.cpp
print_answer 1.2 | write_file canvas/sampleann_101_9002_exercise-1.cpp
print_answer 1.1 | write_file canvas/sampleann_LATE_102_9003_1_1.cpp
print_answer 1.1 | write_file canvas/team_7_103_9004_a.cpp
print_answer 1.1 | write_file canvas/LATE_anon_aB3xZ_9005_a.cpp
echo '<p>Sample text</p>' | write_file canvas/sampletext_105_text.html
print_answer 1.1 | write_file inner/lab/a.cpp
create_zip middle/inner.zip inner
create_zip canvas/müllerzoë_104_9006_lab.zip middle
cp -R canvas copy
create_zip outer/submissions.zip copy
mkdir unpacked
cp -R canvas "unpacked/Lab 1"

expect_canvas_rows() {
  list_answers --only 1.1,1.2 "$@"
  prints_times 6 "|1.1|"
  expect_line "sampleann_101|1.1|sampleann_101_9001_exercise.cpp"
  expect_line "sampleann_101|1.2|sampleann_101_9002_exercise-1.cpp"
  expect_line "sampleann_102|1.1|sampleann_LATE_102_9003_1_1.cpp"
  expect_line "team_7_103|1.1|team_7_103_9004_a.cpp"
  expect_line "anon_aB3xZ|1.1|LATE_anon_aB3xZ_9005_a.cpp"
  expect_line "müllerzoë_104|1.1|müllerzoë_104_9006_lab.zip/inner.zip/lab/a.cpp"
  expect_line "  sampletext_105: 1.1, 1.2: missing"
}
expect_canvas_rows canvas
expect_canvas_rows canvas/*
expect_canvas_rows outer/submissions.zip
expect_canvas_rows outer
expect_canvas_rows unpacked
cp outer/submissions.zip CS_267_2027_lab.zip
expect_canvas_rows CS_267_2027_lab.zip
expect_canvas_rows canvas outer/submissions.zip

print_answer 1.1 | write_file canvas/by-email.cpp
list_answers --only 1.1 canvas 'submisions/*'
prints "canvas: these files belong to no student"
expect_line "    by-email.cpp"
prints "submisions/*: 1.1: missing. There is no such file or directory."

print_answer 10.1 | write_file short/sample_42_9001_10_1.cpp
list_answers --only 10.1 short
expect_line "sample_42|10.1|sample_42_9001_10_1.cpp"

# A student's own file names are not taken for Canvas's.
print_answer 1.1 | write_file own/first/lab_2027_10_a.cpp
print_answer 1.1 | write_file own/second/lab_2027_10_a.cpp
print_answer 1.1 | write_file own/third/exercise_1_1_a.cpp
print_answer 2.1 | write_file own/third/exercise_2_1_a.cpp
list_answers --only 1.1 own/*
prints_times 3 "|1.1|"
expect_line "own/second|1.1|lab_2027_10_a.cpp"
expect_line "own/third|1.1|exercise_1_1_a.cpp"

print_answer 1.1 | write_file "moodle/Ann Sample_11_assignsubmission_file_/exercise (1).cpp"
print_answer 1.1 | write_file "moodle/Ann Sample_12_assignsubmission_file/a.cpp"
write_file "moodle/Ann Sample_12_assignsubmission_onlinetext/onlinetext.html" </dev/null
print_answer 1.1 | write_file "moodle/样本 Zoë_13_assignsubmission_file_a_1.cpp"
print_answer 1.1 | write_file "moodle/Default group_assignsubmission_file/a.cpp"
cp -R moodle copy
create_zip moodle.zip copy
expect_moodle_rows() {
  list_answers --only 1.1 "$@"
  prints_times 4 "|1.1|"
  expect_line "Ann Sample_11|1.1|Ann Sample_11_assignsubmission_file_/exercise (1).cpp"
  expect_line "Ann Sample_12|1.1|Ann Sample_12_assignsubmission_file/a.cpp"
  expect_line "样本 Zoë_13|1.1|样本 Zoë_13_assignsubmission_file_a_1.cpp"
  expect_line "Default group|1.1|Default group_assignsubmission_file/a.cpp"
  prints "Nothing needs attention."
}
expect_moodle_rows moodle
expect_moodle_rows moodle.zip
cp moodle.zip "CS_267_2027_A-Lab 1-4711.zip"
expect_moodle_rows "CS_267_2027_A-Lab 1-4711.zip"
expect_moodle_rows moodle/*
expect_moodle_rows moodle/*/* moodle/*.cpp

# No student has started 1.3, so nothing is compiled.
run cyclic-lab grade --already-isolated --only 1.3 -o grades outer/submissions.zip moodle.zip
succeeds
prints "sampleann_102: 0 of 1 points (late)"
run sh -c "tr -d ' \n' <grades/grades.json"
prints '"student_id":"101","name":"sampleann","late":false'
prints '"student_id":"102","name":"sampleann","late":true'
prints '"student_id":"aB3xZ","name":"","late":true'
run ls grades/feedback
prints "-müllerzoë-104.txt"
prints "-样本-zoë-13.txt"

finish
