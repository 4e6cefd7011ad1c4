#pragma once

#include <optional>

#include "lab/config.hpp"

// Runs untrusted code under bubblewrap. docs/instructors/sandbox.md lists the guarantees.
namespace cyclic::lab {

/// The size limit, in bytes, of each file that a sandboxed process writes.
constexpr std::size_t max_sandbox_file_size = 256 << 20;

/// What a sandbox sees besides the toolchain. Each path is the same inside and outside.
struct SandboxMounts {
  std::vector<fs::path> read_only;  ///< Files and directories that it can read.
  std::vector<fs::path> writable;   ///< Files and directories that it can also write.
  std::vector<fs::path> temporary;  ///< Empty directories in memory, private to it.
};

/// The words that run a command, appended to them, in a new sandbox with `mounts`; none without
/// `mounts`. Start it as a Process with an output file: killing that ends all of the sandbox.
Command make_sandbox_prefix(const std::optional<SandboxMounts>& mounts);

/// The shared libraries that `program` loads, for SandboxMounts::read_only. `program` must be
/// trusted. Throws Error if they cannot be listed.
std::vector<fs::path> find_shared_libraries(const fs::path& program);

/// Whether the compiler runs in a sandbox on this machine. Starts one on the first call.
bool can_start_sandbox();

/// Throws an Error with the cause and the remedies unless can_start_sandbox().
void require_sandbox();

}  // namespace cyclic::lab
