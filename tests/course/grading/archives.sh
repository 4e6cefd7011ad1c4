#!/bin/sh
# Archives that are corrupt, escape their directory or exceed a limit.
# shellcheck source=tests/course/grading/fixtures.sh
. "$(dirname "$0")/fixtures.sh"
mkdir -p class packing/inner

print_answer 1.1 | write_file class/good_101_9001_a.cpp
print_answer 1.1 | gzip | write_file class/compressed_102_9002_a.cpp.gz
print_answer 1.1 | write_file packing/a.cpp
(cd packing/inner && tar -cPf ../../class/escapes_103_9003_lab.tar ../a.cpp)
tar -cPf class/absolute_104_9004_lab.tar "$PWD/packing/a.cpp"
dd if=/dev/null of=packing/large.bin bs=1048576 seek=1025 2>/dev/null
(cd packing && tar -cSf ../class/large_105_9005_lab.tar a.cpp large.bin)
echo "not an archive" >class/corrupt_106_9006_lab.zip
ln -s "$neighbours/solution.cpp" packing/1.1.cpp
(cd packing && tar -cf ../class/link_107_9007_lab.tar 1.1.cpp)
print_answer 1.1 | write_file level/a.cpp
for depth in 1 2 3 4 5 6 7; do
  create_zip "next/$depth.zip" level
  mv next level
done
mv level/7.zip class/deep_108_9008_lab.zip
cp class/escapes_103_9003_lab.tar escapes.tar
create_zip class.zip class

list_answers --only 1.1 class.zip
succeeds
expect_line "good_101|1.1|good_101_9001_a.cpp"
expect_line "compressed_102|1.1|compressed_102_9002_a.cpp.gz/compressed_102_9002_a.cpp"
for label in escapes_103 absolute_104 large_105 corrupt_106 link_107 deep_108; do
  expect_line "$label|1.1|(unreadable)"
  prints "  $label: 1.1: unreadable"
done
prints "has an entry that escapes its directory: ../a.cpp"
prints "expands past the limit of 1024 MiB"
prints "is not an archive"
prints "is a link or a device"
prints "nested more than 6 levels deep"

# An oversized entry of the download itself is also one student's.
print_answer 1.1 | write_file flat/good_101_9001_a.cpp
mv packing/large.bin flat/large_105_9005_a.cpp
(cd flat && tar -cSf ../flat.tar large_105_9005_a.cpp good_101_9001_a.cpp)
list_answers --only 1.1 flat.tar
expect_line "good_101|1.1|good_101_9001_a.cpp"
expect_line "large_105|1.1|(unreadable)"

# A fault in the download itself stops the run: students may be missing from it.
run cyclic-lab grade --dry-run --only 1.1 escapes.tar
fails
prints "escapes its directory"
head -c "$(($(wc -c <class.zip) / 2))" class.zip >truncated.zip
run cyclic-lab grade --dry-run --only 1.1 truncated.zip
fails
prints "cannot read archive truncated.zip"

finish
