#include "course/lab/checking/precompiled_header.hpp"

#include <map>
#include <mutex>

#include "lab/files.hpp"
#include "lab/process.hpp"

namespace cyclic::lab {
namespace {

constexpr int max_header_count = 16;

struct CacheEntry {
  int request_count = 0;
  std::optional<fs::path> header;
};

}  // namespace

std::optional<fs::path> find_precompiled_header(const Exercise& exercise, const Command& compiler) {
  static const Scratch directory;
  static std::mutex mutex;
  static std::map<Command, CacheEntry> cache;
  static int header_count = 0;

  const Command command = compiler + Command{"-x", "c++-header", exercise.folder / "task.hpp"};
  std::unique_lock lock(mutex);
  CacheEntry& entry = cache[command];
  if (++entry.request_count != 2 || header_count == max_header_count) return entry.header;
  const fs::path header = directory.path() / (std::to_string(++header_count) + ".gch");
  lock.unlock();  // Other threads go without it meanwhile.
  const Command environment{"env", "TMPDIR=" + directory.path().string()};
  if (capture(environment + command + Command{"-o", header}).status != 0) return std::nullopt;
  lock.lock();
  return entry.header = header;
}

}  // namespace cyclic::lab
