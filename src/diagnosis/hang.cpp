// Who waits for whom, and why that cannot end.
#include "diagnosis/hang.hpp"

#include <algorithm>
#include <set>

#include "cyclic/layout/error.hpp"
#include "diagnosis/diagnose.hpp"

namespace cyclic::diagnosis {
namespace {

struct Wait {
  const Event* operation;  // A send, receive, probe or collective.
  const Event* heartbeat;  // The call that waits for it.
  std::vector<int> for_ranks;
};

struct RankState {
  std::string gone;  // How the rank has left, if it has.
  std::vector<Wait> waits;
  const Event* last_heartbeat = nullptr;
};

using States = std::vector<RankState>;

Index collectives_on(std::span<const Event> events, std::uint64_t comm,
                     const Event* up_to = nullptr) {
  return std::ranges::count_if(events, [&](const Event& event) {
    return event.kind == Kind::Collective && event.comm == comm &&
           (up_to == nullptr || &event <= up_to);
  });
}

std::vector<int> awaited_ranks(const Scene& scene, int rank, const Event& operation) {
  if (operation.comm == 0 ||
      (operation.kind != Kind::Collective && operation.peer == observer::any))
    return {};
  if (operation.kind != Kind::Collective) return {scene.world_peer(operation)};
  std::vector<int> absent;
  const Index number = collectives_on(scene.events[rank], operation.comm, &operation);
  for (const Index member : scene.members(operation.comm)) {
    if (collectives_on(scene.events[member], operation.comm) < number)
      absent.push_back(static_cast<int>(member));
  }
  return absent;
}

RankState state_of(const Scene& scene, int rank) {
  const std::span<const Event> events = scene.events[rank];
  if (finalizing(events)) return {.gone = "has already called MPI_Finalize"};
  const std::span<const Event> heartbeats = last_heartbeats(events);
  if (heartbeats.empty() || heartbeats.back().name.empty()) return {.gone = "has already returned"};

  RankState state{.last_heartbeat = &heartbeats.back()};
  std::set<std::uint64_t> sites;
  const std::vector<const Event*> open = unfinished(events);
  // The latest heartbeat of each site knows best what is still outstanding.
  for (std::size_t k = heartbeats.size(); k-- > 0;) {
    const Event* beat = &heartbeats[k];
    if (!sites.insert(beat->site).second) continue;
    if (beat->kind == Kind::Probing)
      state.waits.push_back({beat, beat, awaited_ranks(scene, rank, *beat)});
    for (const Event* operation : open) {
      if (std::ranges::count(beat->numbers, static_cast<Index>(operation->id)) == 0) continue;
      state.waits.push_back({operation, beat, awaited_ranks(scene, rank, *operation)});
    }
  }
  return state;
}

std::string state_lines(const Scene& scene, int rank, const RankState& state) {
  const std::string name = "  " + scene.name_rank(rank);
  if (!state.gone.empty()) return concat(name, ' ', state.gone, '\n');
  if (state.waits.empty()) {
    return concat(name, " keeps calling ", state.last_heartbeat->name,
                  scene.place(*state.last_heartbeat), ", with nothing pending\n");
  }
  std::string text;
  constexpr std::size_t most_shown = 2;
  for (std::size_t k = 0; k < std::min(state.waits.size(), most_shown); ++k) {
    const auto& [operation, heartbeat, ranks] = state.waits[k];
    text += concat(k == 0 ? name : std::string(name.size() - 3, ' ') + "and",
                   is_poll(*heartbeat) ? " polls " : " waits ");
    if (heartbeat->site != operation->site)
      text += "in " + heartbeat->name + scene.place(*heartbeat) + " for ";
    else
      text += "in ";
    text += scene.describe(*operation) + '\n';
  }
  if (state.waits.size() > most_shown)
    text.insert(text.size() - 1, concat(", and ", state.waits.size() - most_shown, " more"));
  return text;
}

// A send and a receive between the right two ranks, which still do not match.
std::string near_miss(const Scene& scene, const States& states, int sender, const Wait& wait) {
  const Event& send = *wait.operation;
  if (send.kind != Kind::Send) return "";
  const int receiver = wait.for_ranks[0];
  std::vector<const Event*> candidates = unfinished(scene.events[receiver]);
  for (const Wait& other : states[receiver].waits) candidates.push_back(other.operation);
  for (const Event* candidate : candidates) {
    const Event& receive = *candidate;
    if (receive.kind != Kind::Receive && receive.kind != Kind::Probing) continue;
    if (receive.peer != observer::any && scene.world_peer(receive) != sender) continue;
    const std::string opening = capitalised(scene.name_rank(sender)) + " sends ";
    if (receive.comm != send.comm) {
      return concat(opening, "on ", scene.name_comm(send.comm), ", but ", scene.name_rank(receiver),
                    " receives on ", scene.name_comm(receive.comm), '.');
    }
    if (receive.tag == observer::any || receive.tag == send.tag) {
      return concat(opening, "a message that ", scene.name_rank(receiver),
                    " probes for but never receives.");
    }
    return concat(opening, "with tag ", send.tag, ", but ", scene.name_rank(receiver),
                  " waits for tag ", receive.tag, ".\nEither a tag is wrong, or a receive for tag ",
                  send.tag, " is missing.");
  }
  return "";
}

std::string abandoned(const Scene& scene, const States& states, int rank, const Wait& wait) {
  for (const int other : wait.for_ranks) {
    if (states[other].gone.empty()) continue;
    std::string missing = "sending that message";
    if (wait.operation->kind == Kind::Send) missing = "receiving that message";
    if (wait.operation->kind == Kind::Collective) {
      missing = concat("calling ", wait.operation->name,
                       ".\nEvery rank must call a collective, even a rank with no data");
    }
    return concat(capitalised(scene.name_rank(rank)), " waits for ", scene.name_rank(other),
                  ", which ", states[other].gone, " without ", missing, '.');
  }
  return "";
}

// Follows the waits from `rank` until a rank comes up twice.
std::string cycle(const Scene& scene, const States& states, int rank, const Wait& wait) {
  std::vector<int> path;
  std::vector<const Wait*> waits;
  for (const Wait* next = &wait; std::ranges::count(path, rank) == 0;) {
    if (next == nullptr || next->for_ranks.empty()) return "";
    path.push_back(rank);
    waits.push_back(next);
    rank = next->for_ranks[0];
    const auto onward = std::ranges::find_if(
        states[rank].waits, [](const Wait& one) { return !one.for_ranks.empty(); });
    next = onward == states[rank].waits.end() ? nullptr : &*onward;
  }
  if (rank != path.front()) return "";
  std::string text = "A cycle of waits: " + scene.name_rank(rank) + " waits for ";
  for (std::size_t k = 1; k < path.size(); ++k)
    text += scene.name_rank(path[k]) + ", which waits for ";
  text += path.size() == 1 ? "itself." : scene.name_rank(rank) + '.';
  if (std::ranges::any_of(waits, [](const Wait* one) {
        return one->operation->kind == Kind::Send && !one->operation->text.empty();
      })) {
    text +=
        "\nA send need not end before its receive has begun. MPI often buffers small messages, "
        "which "
        "hides this\nuntil they grow; here no send is buffered.";
  }
  return text;
}

std::string cause(const Scene& scene, const States& states) {
  for (const auto explain : {near_miss, abandoned, cycle}) {
    for (const int rank : scene.home_ranks()) {
      for (const Wait& wait : states[rank].waits) {
        std::string sentence = explain(scene, states, rank, wait);
        if (!sentence.empty()) return sentence;
      }
    }
  }
  return "No rank is sending anything that would end the wait.";
}

}  // namespace

Diagnosis explain_hang(const Scene& scene) {
  States states;
  for (int rank = 0; rank < scene.ranks(); ++rank) states.push_back(state_of(scene, rank));
  std::string text;
  for (const int rank : scene.home_ranks()) text += state_lines(scene, rank, states[rank]);
  const bool polling = std::ranges::any_of(states, [](const RankState& state) {
    return state.last_heartbeat != nullptr && is_poll(*state.last_heartbeat);
  });
  const auto stuck = std::ranges::find(states, "", &RankState::gone);
  return {"hang", text + cause(scene, states), static_cast<int>(stuck - states.begin()), polling};
}

}  // namespace cyclic::diagnosis
