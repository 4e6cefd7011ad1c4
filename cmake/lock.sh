# shellcheck shell=sh
# Runs a command while no other holds the lock: with_lock LOCK COMMAND...
# Two terminals, one watching and one testing, must not build in the same directory at once.
#
# The lock is a flock on LOCK's directory, which any user can take and the kernel releases when its
# holder dies. LOCK itself is a link to the holder's process ID, for messages, and because version
# 0.2.0 locks by that link alone. A leading zero marks a link whose maker also took the flock.
with_lock() {
  lock=$1
  shift
  lock_directory=$(dirname "$lock")
  [ -w "$lock_directory" ] || { echo "lab: cannot write in $lock_directory" >&2; return 1; }
  {
    acquire_lock || return 1
    lock_status=0
    "$@" 9<&- || lock_status=$? # A daemon that the command starts must not inherit the lock.
    rm -f "$lock" 2>/dev/null || true
    flock --unlock 9
  } 9<"$lock_directory"
  return "$lock_status"
}

acquire_lock() {
  has_reported_wait=no
  flock --nonblock 9 || { report_lock_wait && flock 9; } || return 1
  until ln -sn "0$$" "$lock" 2>/dev/null; do
    holder=$(readlink "$lock") || holder=0
    if [ "${holder#0}" = "$holder" ] && [ "$holder" != "$$" ] && [ -d "/proc/$holder" ]; then
      report_lock_wait
      sleep 1
    elif [ -L "$lock" ] || [ -e "$lock" ]; then
      # Another user's stale link in a sticky directory cannot be removed; the flock suffices.
      rm -f "$lock" 2>/dev/null || return 0
    else
      ln -sn "0$$" "$lock"
      return
    fi
  done
}

report_lock_wait() {
  [ "$has_reported_wait" = no ] || return 0
  has_reported_wait=yes
  holder=$(readlink "$lock") || holder=
  echo "Waiting for process ${holder#0}, which holds $lock..." >&2
}
