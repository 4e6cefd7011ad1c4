#!/bin/sh
# --roster, and the files that Canvas and Moodle import. One answer is checked, once.
# shellcheck source=tests/course/grading/fixtures.sh
. "$(dirname "$0")/fixtures.sh"
grade_class() { run cyclic-lab grade --already-isolated --only 2.1,2.2 "$@"; }

for name in sampleann_101_9001 sampleann_LATE_102_9002 dropped_999_9003; do
  print_answer 2.1 | write_file "canvas/${name}_a.cpp"
done
cat >export.csv <<'END'
Student,ID,SIS User ID,SIS Login ID,Section,Lab 2 (77),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Sample, Ann",101,S1,ann1,A,,
"Sample, Ann",102,S2,ann2,A,,
"=Absent, ""Bo""",103,S3,bo,B,,
"Excused, Cy",104,S4,cy,B,EX,
END
cat >expected.csv <<'END'
Student,ID,SIS User ID,SIS Login ID,Section,"Lab 2 (77)"
Points Possible,,,,,10
"Sample, Ann","101","S1","ann1","A","5"
"Sample, Ann","102","S2","ann2","A","5"
"'=Absent, ""Bo""","103","S3","bo","B","0"
"Excused, Cy","104","S4","cy","B","EX"
END
{ printf '\357\273\277' && sed -E 's/,([^ ]|$)/;\1/g; s/,([^ ]|$)/;\1/g; s/10\.00/10,00/; s/$/\r/' export.csv; } >semicolons.csv
iconv -f UTF-8 -t UTF-16 export.csv >utf16.csv
{ echo "Class list" && sed -E 's/,(10[0-9]),/,\1.0,/' export.csv && echo ",,,"; } >edited.csv
for roster in export semicolons utf16 edited; do
  grade_class canvas --roster $roster.csv --assignment "Lab 2" -o $roster
  succeeds
  prints "_103: 2.1, 2.2: missing. Nothing was submitted."
  prints "dropped_999: matches no single row of the roster"
  expect "the import file from $roster.csv" cmp expected.csv $roster/canvas.csv
done
grade_class canvas --roster export.csv --assignment "Lab 3"
fails
prints "Lab 2 (77)"

# The number in a Moodle download is the worksheet's participant id, or else a group's id.
print_answer 2.1 | write_file "moodle/Ann Sample_11_assignsubmission_file/a.cpp"
print_answer 2.1 | write_file "groups/Team B_11_assignsubmission_file/a.cpp"
cat >worksheet.csv <<'END'
Identifier,"Full name",Status,Group,Grade,"Maximum Grade","Last modified (grade)"
"Participant 11","Ann Sample","Submitted for grading - 2 hours late","Team A",,100.00,-
"Participant 12","Bo Sample","No submission","Team B",,100.00,-
"Participant 13","Cy Sample","No submission","Team B",,100.00,-
END
grade_class moodle --roster worksheet.csv -o individual
prints "Ann Sample_11: 1 of 2 points (late)"
run cat individual/moodle.csv
expect_line 'Identifier,Full name,Grade,Maximum Grade,Last modified (grade)'
expect_line '"Participant 11","Ann Sample","50","100","-"'
expect_line '"Participant 12","Bo Sample","0","100","-"'
grade_class groups --roster worksheet.csv -o by-group
run cat by-group/moodle.csv
expect_line '"Participant 11","Ann Sample","0","100","-"'
prints_times 2 '"50"'

# A plain roster: by the platform's id, by a directory's name, or by a name that is unique.
printf 'id,name\n101,Ann Sample\n103,Bo Sample\n' >plain.csv
list_answers --only 2.1 canvas --roster plain.csv
expect_line "Bo Sample_103|2.1|(missing)"
prints "sampleann_102: matches no single row"
print_answer 2.1 | write_file directories/103/a.cpp
print_answer 2.1 | write_file directories/sample-ann/a.cpp
list_answers --only 2.1 directories/* --roster plain.csv
prints "Nothing needs attention."
print_answer 2.1 | write_file cyrillic/примеранна_201_9001_a.cpp
printf 'id,name\nS7,Анна Пример\n' >cyrillic.csv
list_answers --only 2.1 cyrillic --roster cyrillic.csv
prints "Nothing needs attention."
printf 'id,name\n11,Bo Other\n7,Ann Sample\n' >numbers.csv
grade_class moodle --roster numbers.csv -o by-name
run cat by-name/moodle.csv
expect_line '"11","Bo Other",,,"0"'
expect_line '"7","Ann Sample",,,"1"'

expect_roster_error() {
  printf %b "$1" >bad.csv
  grade_class canvas --roster bad.csv
  fails
  prints "$2"
}
expect_roster_error 'name\nAnn\n' "no line has a column called ID"
expect_roster_error 'id,name\n1,Ann\n1,Bo\n' "lines 2 and 3 both have the id 1"
expect_roster_error 'id,name\n1,"Ann\n2,Bo\n' "line 2: a quote is never closed"
expect_roster_error 'name,id\nSample, Ann,1\n' "line 2 has 3 fields"
expect_roster_error 'Identifier\nParticipant 1\nTotal\n' "line 3: 'Total' is not of the form"
expect_roster_error 'id,name\n1,Zo\0353\n' "line 2 is not UTF-8"

finish
