#!/bin/sh
# readme.sh FIGURES PICTURE: the README's picture is committed, and must be what the code draws.
"$1" idea | cmp - "$2" && exit 0
echo "The README's picture is out of date. Draw it again: $1 idea > $2"
exit 1
