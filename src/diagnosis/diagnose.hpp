#pragma once

#include "diagnosis/scene.hpp"

namespace cyclic::diagnosis {

/// How a scene ends.
enum class Ending {
  Complete,  ///< Every rank got to its end.
  Stalled,   ///< deadlocked() has said so.
  CutShort,  ///< Some rank stopped, or died.
};

/// The fault that best explains the scene, if it has one. Causes come before their symptoms: ranks
/// that disagree in a collective before the crash or the wrong element that follows.
std::optional<Diagnosis> diagnose(const Scene& scene, Ending ending);

/// Whether every rank is waiting and has looked often enough, since the last progress of any, that
/// all messages under way would have arrived. It counts looks, so a slow machine is no deadlock.
/// Ranks that poll may be computing as well, and get `leniency` times their usual number of looks.
bool deadlocked(const Scene& scene, int leniency);

/// Each rank's pending call, and then the cause.
Diagnosis explain_hang(const Scene& scene);

/// Ranks that disagree on a collective's function, root, operation or sizes.
std::optional<Diagnosis> mismatched_collective(const Scene& scene);

/// Communication on `MPI_COMM_WORLD` by an answer that was given another communicator.
std::optional<Diagnosis> wrong_communicator(const Scene& scene);

/// A request that nobody waited for, or a message that nobody received.
std::optional<Diagnosis> loose_end(const Scene& scene);

/// A handle that is made in `scene`, and not freed anywhere in `whole_job`.
std::optional<Diagnosis> leaked_handle(const Scene& scene, const Scene& whole_job);

/// More messages, bytes or memory than the case's Budget event allows.
std::optional<Diagnosis> over_budget(const Scene& scene);

}  // namespace cyclic::diagnosis
