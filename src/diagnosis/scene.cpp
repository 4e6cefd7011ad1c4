#include "diagnosis/scene.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>

#include "cyclic/layout/error.hpp"

namespace cyclic::diagnosis {

const std::vector<Index>& Scene::members(std::uint64_t comm) const {
  return communicators->at(comm).numbers;
}

int Scene::world_peer(const Event& event) const {
  return static_cast<int>(members(event.comm).at(event.peer));
}

std::vector<int> Scene::home_ranks() const {
  if (home != 0) return {members(home).begin(), members(home).end()};
  std::vector<int> all(ranks());
  std::ranges::iota(all, 0);
  return all;
}

int Scene::home_rank(int world_rank) const {
  if (home == 0) return world_rank;
  const std::vector<Index>& order = members(home);
  const auto found = std::ranges::find(order, world_rank);
  return found == order.end() ? -1 : static_cast<int>(found - order.begin());
}

std::string Scene::name_rank(int world_rank) const {
  const int rank = home_rank(world_rank);
  return rank < 0 ? concat("world rank ", world_rank) : concat("rank ", rank);
}

std::string Scene::name_comm(std::uint64_t comm) const {
  if (comm == home) return "comm";
  const auto found = communicators->find(comm);
  if (found == communicators->end()) return "an intercommunicator";
  const Event& made = found->second;
  if (!made.text.empty()) return made.text;
  return concat("the ", made.numbers.size(), "-rank communicator",
                made.name.empty() ? "" : " (from " + made.name + place(made) + ')');
}

std::string Scene::place(const Event& event) const {
  const std::string line = locate(
      event.kind == Kind::Finding ? event.numbers : std::vector{static_cast<Index>(event.site)});
  return line.empty() ? "" : " at " + line;
}

std::string Scene::describe(const Event& operation) const {
  std::string text = operation.name;
  if (operation.kind == Kind::Collective) {
    if (operation.peer != observer::any) text += concat(" with root ", operation.peer);
  } else {
    text += operation.kind == Kind::Send ? " to " : " from ";
    text += operation.peer == observer::any ? "any rank" : concat("rank ", operation.peer);
    text += operation.tag == observer::any ? ", any tag," : concat(", tag ", operation.tag, ',');
  }
  return text + " on " + name_comm(operation.comm) + place(operation);
}

std::vector<const Event*> of_kind(std::span<const Event> events, Kind kind) {
  std::vector<const Event*> result;
  for (const Event& event : events) {
    if (event.kind == kind) result.push_back(&event);
  }
  return result;
}

std::vector<const Event*> unfinished(std::span<const Event> events) {
  std::map<std::uint64_t, const Event*> open;
  for (const Event& event : events) {
    if (event.kind == Kind::Send || event.kind == Kind::Receive || event.kind == Kind::Collective) {
      open[event.id] = &event;
    } else if (event.kind == Kind::Completed) {
      open.erase(event.id);
    }
  }
  std::vector<const Event*> result;
  for (const auto& [id, event] : open) result.push_back(event);
  return result;
}

std::string capitalised(std::string text) {
  if (!text.empty()) text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text;
}

}  // namespace cyclic::diagnosis
