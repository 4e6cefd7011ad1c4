#!/bin/sh
# cmake/lock.sh has one holder at a time.
# shellcheck source=tests/support/expect.sh
. "$(dirname "$0")/../../support/expect.sh"
script=$1/cmake/lock.sh
cd "$scratch" || exit
# shellcheck disable=SC2016 # The inner shell expands these.
run_locked() { timeout 60 sh -euc '. "$0"; with_lock "$PWD/.lock" "$@"' "$script" "$@"; }

# Eight waiters find the stale link of version 0.2.0. mkdir fails if two hold the lock at once.
ln -s "$(sh -c 'echo $$')" .lock
for _ in 1 2 3 4 5 6 7 8; do
  run_locked sh -c 'mkdir held && sleep 0.05 && rmdir held && echo >>completed' 2>/dev/null &
done
wait
expect "each waiter holds the lock alone" [ "$(wc -l <completed)" -eq 8 ]

run run_locked sh -c 'exit 3'
expect "the command's status is returned" [ "$status" -eq 3 ]

run run_locked sh -c 'sleep 100 & echo $! >daemon'
expect "a daemon does not keep the lock" flock --nonblock . true
kill "$(cat daemon)"

# shellcheck disable=SC2016
run run_locked sh -c 'kill -s KILL $PPID'
run run_locked true
expect "a killed holder releases the lock" [ "$status" -eq 0 ]

# A live holder of version 0.2.0 has only the link.
ln -s "$$" .lock
(sleep 0.5 && : >released && rm .lock) &
run run_locked test -e released
succeeds
prints "Waiting for process $$"

finish
