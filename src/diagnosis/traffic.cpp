#include "diagnosis/traffic.hpp"

#include <algorithm>
#include <array>

#include "cyclic/layout/error.hpp"
#include "diagnosis/diagnose.hpp"

namespace cyclic::diagnosis {
namespace {

// What one limit of a budget is compared with.
struct Usage {
  std::string what;
  Index amount = 0;
  int rank = draw::no_rank;
};

Usage busiest(const std::string& what, const std::map<int, Index>& by_rank) {
  Usage usage{what};
  for (const auto& [rank, amount] : by_rank) {
    if (amount > usage.amount) usage = {what, amount, rank};
  }
  return usage;
}

// In the order of check::Budget's members.
std::vector<Usage> usages(const Traffic& traffic, const Usage& memory) {
  std::map<int, Index> messages;
  std::map<int, Index> sent;
  std::map<int, Index> received;
  for (const auto& [ends, count] : traffic.messages) messages[ends.first] += count;
  for (const auto& [ends, bytes] : traffic.bytes) {
    sent[ends.first] += bytes;
    received[ends.second] += bytes;
  }
  return {{"messages in all", total(traffic.messages)}, {"bytes in all", total(traffic.bytes)},
          busiest("messages from one rank", messages),  busiest("bytes from one rank", sent),
          busiest("bytes to one rank", received),       memory};
}

}  // namespace

Index add_traffic(Traffic& traffic, const Scene& scene, int world_rank, const Event& event) {
  Index added = 0;
  const auto add = [&](int from, int to, Index bytes) {
    if (from == to) return;
    const std::pair ends{scene.home_rank(from), scene.home_rank(to)};
    ++traffic.messages[ends];
    traffic.bytes[ends] += bytes;
    added += bytes;
  };
  if (event.kind == Kind::Put) add(world_rank, event.peer, event.bytes);
  if (event.kind == Kind::Get) add(event.peer, world_rank, event.bytes);
  for (const observer::Delivery delivery : deliveries(event)) {
    add(world_rank, static_cast<int>(scene.members(event.comm).at(delivery.peer)), delivery.bytes);
  }
  return added;
}

Index total(const draw::Traffic& traffic) {
  Index sum = 0;
  for (const auto& [ends, amount] : traffic) sum += amount;
  return sum;
}

draw::Band traffic_band(const Traffic& traffic, int ranks) {
  return {draw::traffic_panel("bytes", traffic.bytes, ranks),
          draw::traffic_panel("messages", traffic.messages, ranks)};
}

std::optional<Diagnosis> over_budget(const Scene& scene) {
  const std::vector<int> ranks = scene.home_ranks();
  const std::vector<const Event*> budgets = of_kind(scene.events[ranks[0]], Kind::Budget);
  if (budgets.empty()) return std::nullopt;

  Traffic traffic;
  std::vector<Index> limits = budgets.back()->numbers;
  Usage memory{"bytes of memory on one rank"};
  for (const int rank : ranks) {
    bool in_answer = false;
    Index peak = 0;
    Index allowed = -1;
    for (const Event& event : scene.events[rank]) {
      if (event.kind == Kind::Budget) allowed = event.numbers.back();
      if (event.kind == Kind::AnswerBegins) in_answer = true;
      if (event.kind == Kind::AnswerEnds) {
        in_answer = false;
        peak = std::max(peak, event.bytes);
      }
      if (in_answer) add_traffic(traffic, scene, rank, event);
    }
    // Each rank has a limit of its own on memory. The one with the least to spare is shown.
    if (allowed >= 0 && (memory.rank < 0 || allowed - peak < limits.back() - memory.amount)) {
      memory = {memory.what, peak, scene.home_rank(rank)};
      limits.back() = allowed;
    }
  }

  draw::Panel table{.title = "budget", .col_labels = {"used", "allowed"}};
  std::string sentence;
  const std::vector<Usage> used = usages(traffic, memory);
  for (std::size_t k = 0; k < used.size(); ++k) {
    const Index limit = limits.at(k);
    if (limit < 0) continue;
    const bool over = used[k].amount > limit;
    table.row_labels.push_back(used[k].what);
    table.cells.push_back({{concat(used[k].amount), used[k].rank, over}, {concat(limit)}});
    if (!over || !sentence.empty()) continue;
    sentence = concat("The result is right, but it takes ", used[k].amount, ' ', used[k].what,
                      used[k].rank < 0 ? "" : concat(" (rank ", used[k].rank, ')'),
                      ", and the budget is ", limit, '.');
  }
  if (sentence.empty()) return std::nullopt;
  draw::Band band = traffic_band(traffic, static_cast<int>(ranks.size()));
  band.insert(band.begin() + 1, table);
  std::string text = draw::to_text({.title = sentence, .bands = {band}});
  text.pop_back();
  return Diagnosis{"over-budget", text};
}

}  // namespace cyclic::diagnosis
