// When is waiting a deadlock?
#include <algorithm>

#include "diagnosis/diagnose.hpp"
#include "diagnosis/hang.hpp"

namespace cyclic::diagnosis {
namespace {

// In one round every rank takes a look, a fiftieth of a second or more after its last.
constexpr Index rounds_when_blocked = 20;
// A loop that polls may be computing as well, and may yet go on by itself.
constexpr Index rounds_when_polling = 100;
constexpr Index bytes_per_round = 1 << 20;

bool is_heartbeat(const Event& event) {
  return event.kind == Kind::Waiting || event.kind == Kind::Probing;
}

Index bytes_under_way(std::span<const Event> events) {
  Index bytes = 0;
  for (const Event* operation : unfinished(events)) {
    for (const observer::Delivery delivery : deliveries(*operation)) bytes += delivery.bytes;
  }
  return bytes;
}

}  // namespace

std::span<const Event> last_heartbeats(std::span<const Event> events) {
  std::size_t count = 0;
  while (count < events.size() && is_heartbeat(events[events.size() - 1 - count])) ++count;
  return events.last(count);
}

bool is_poll(const Event& heartbeat) {
  const std::string& name = heartbeat.name;
  return name.starts_with("MPI_Test") || name.starts_with("MPI_I") ||
         name.starts_with("MPI_Request");
}

bool finalizing(std::span<const Event> events) {
  return !of_kind(events, Kind::Finalizing).empty();
}

bool deadlocked(const Scene& scene, int leniency) {
  std::vector<std::span<const Event>> waiting;
  double reached = 0;
  Index rounds = rounds_when_blocked;
  for (const std::span<const Event> events : scene.events) {
    const std::span<const Event> heartbeats = last_heartbeats(events);
    if (heartbeats.size() == events.size()) return false;
    reached = std::max(reached, events[events.size() - heartbeats.size() - 1].time);
    if (heartbeats.empty() && finalizing(events)) continue;
    if (heartbeats.empty()) return false;
    if (is_poll(heartbeats.back())) rounds = leniency * rounds_when_polling;
    waiting.push_back(heartbeats);
  }
  for (const std::span<const Event> events : scene.events)
    rounds += bytes_under_way(events) / bytes_per_round;

  for (; rounds > 0 && !waiting.empty(); --rounds) {
    double slowest = reached;
    for (const std::span<const Event> heartbeats : waiting) {
      const auto next = std::ranges::upper_bound(heartbeats, reached + 0.01, {}, &Event::time);
      if (next == heartbeats.end()) return false;
      slowest = std::max(slowest, next->time);
    }
    reached = slowest;
  }
  return !waiting.empty();
}

}  // namespace cyclic::diagnosis
