#pragma once

#include <string>

#include "cyclic/layout/index.hpp"

// Turns a crash, an endless loop, runaway memory or an early exit into a finding with a call stack.
namespace cyclic::check {

/// Installs all guards but the one on processor time.
void install_guards();

/// Installs that one, with `leniency` times its usual limit. The job's ranks share `folder`.
void limit_processor_time(int leniency, const std::string& folder);

/// Time between cases is not the learner's.
void pause_clock(bool paused);

/// Says that the process is meant to end now.
void expect_exit();

/// Starts to count the heap that the caller takes outside MPI.
void start_counting_memory();

/// The most that it has held since then, in bytes.
Index stop_counting_memory();

}  // namespace cyclic::check
