#!/bin/sh
# The tests of the channels in the 64 MB of /dev/shm that Docker gives, mounted for them alone.
set -eu
unshare -rm mount -t tmpfs tmpfs /dev/shm 2>/dev/null || exit 77
# shellcheck disable=SC2016 # The inner shell expands it.
exec unshare -rm sh -ec '
  mount -t tmpfs -o size=64m tmpfs /dev/shm
  cyclic-lab run -n 6 "$1" "[channels]"
  ! ls /dev/shm | grep cyclic' sh "$1"
