#include "cli/print.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <limits>
#include <nlohmann/json.hpp>

#include "cli/parse_type.hpp"
#include "cyclic/layout/error.hpp"
#include "cyclic/layout/plan.hpp"
#include "cyclic/mpi/decode.hpp"
#include "draw/matrices.hpp"
#include "draw/traffic.hpp"
#include "draw/type_maps.hpp"

namespace cyclic::cli {
namespace {

using Json = nlohmann::ordered_json;

constexpr Index most_listed_indices = 50'000'000;
constexpr int most_ranks_in_whole_plan = 1024;

std::vector<Index> listed(const Holding& holding) {
  std::vector<Index> indices(holding.size());
  for (Index local = 0; local < std::ssize(indices); ++local)
    indices[local] = holding.to_global(local);
  return indices;
}

std::string tsv_list(const Holding& holding) {
  return holding.size() == 0 ? "-" : fmt::format("{}", fmt::join(listed(holding), ","));
}

void require_listable(const Layout& layout) {
  Index indices = 0;
  for (int rank = 0; rank < layout.grid().size(); ++rank) {
    const Size local = layout.local_size(rank);
    indices += local.rows + local.cols;
    require(indices <= most_listed_indices, "that would list over ", most_listed_indices,
            " indices; --format text or svg shows the top left corner of a matrix of any size");
  }
}

Json described(const Layout& layout) {
  const auto [rows, cols, root] = layout.distribution();
  const auto block = [](const Axis& axis) {
    return axis.contiguous ? Json("ranges") : Json(axis.block);
  };
  return {{"grid", {layout.grid().rows(), layout.grid().cols()}},
          {"order", layout.grid().order() == Order::ColumnMajor ? "col" : "row"},
          {"size", {layout.size().rows, layout.size().cols}},
          {"dist", concat(layout.pair())},
          {"align", {rows.align, cols.align}},
          {"block", {block(rows), block(cols)}},
          {"root", root}};
}

void print_picture(const draw::Picture& picture, const std::string& format) {
  fmt::print("{}", format == "svg" ? draw::to_svg(picture) : draw::to_text(picture));
}

draw::Traffic traffic_of_one_rank(const Layout& from, const Layout& to, int rank) {
  const Plan plan = make_plan(from, to, rank);
  draw::Traffic traffic;
  if (plan.kept) traffic[{rank, rank}] = plan.kept->size().elements();
  for (const Transfer& send : plan.sends) traffic[{rank, send.peer}] = send.size().elements();
  for (const Transfer& take : plan.receives) traffic[{take.peer, rank}] = take.size().elements();
  return traffic;
}

}  // namespace

void print_layout(const Layout& layout, const std::string& format) {
  if (format == "text" || format == "svg") {
    print_picture(draw::layout_picture(layout), format);
    return;
  }
  require_listable(layout);
  if (format == "tsv") {
    fmt::print("rank\trows\tcols\n");
    for (int rank = 0; rank < layout.grid().size(); ++rank) {
      fmt::print("{}\t{}\t{}\n", rank, tsv_list(layout.held_rows(rank)),
                 tsv_list(layout.held_cols(rank)));
    }
    return;
  }
  Json result = described(layout);
  for (int rank = 0; rank < layout.grid().size(); ++rank) {
    result["ranks"].push_back({{"rank", rank},
                               {"rows", listed(layout.held_rows(rank))},
                               {"cols", listed(layout.held_cols(rank))}});
  }
  fmt::print("{}\n", result.dump());
}

void print_plan(const Layout& from, const Layout& to, std::optional<int> only_rank,
                const std::string& format) {
  const int ranks = from.grid().size();
  require(only_rank || ranks <= most_ranks_in_whole_plan, "a whole plan may have up to ",
          most_ranks_in_whole_plan, " ranks, not ", ranks,
          "; --rank 0 shows one rank's share of any");
  const Index max_element_count = std::numeric_limits<Index>::max() / (to.copy_count() + 1);
  require(from.size().cols == 0 || from.size().rows <= max_element_count / from.size().cols,
          "all copies together have more elements than 64 bits can count");
  const draw::Traffic traffic =
      only_rank ? traffic_of_one_rank(from, to, *only_rank) : draw::planned_traffic(from, to);

  if (format == "tsv") {
    fmt::print("from\tto\telements\n");
    for (const auto& [ends, elements] : traffic)
      fmt::print("{}\t{}\t{}\n", ends.first, ends.second, elements);
  } else if (format == "json") {
    Json result{{"from", described(from)}, {"to", described(to)}, {"transfers", Json::array()}};
    for (const auto& [ends, elements] : traffic) {
      result["transfers"].push_back(
          {{"from", ends.first}, {"to", ends.second}, {"elements", elements}});
    }
    fmt::print("{}\n", result.dump());
  } else {
    draw::Picture picture = draw::plan_picture(from, to, traffic);
    if (only_rank) picture.note = concat("To and from rank ", *only_rank, ": ", picture.note);
    print_picture(picture, format);
  }
}

void print_datatype(const std::string& type, Index count, const std::string& format) {
  const TypeMap map = mpi::type_map(parse_type(type).get());
  const ByteRange span = map.bounds.span(count);
  if (format != "json") {
    const std::string title = concat(count, " x ", type, ", which span ", span);
    print_picture(draw::type_map_picture(title, map, count), format);
    return;
  }
  require(map.complete, "that would list over ", map.runs.size(),
          " runs; --format text or svg shows the start of any type");
  Json result{{"size", map.bounds.size},
              {"lb", map.bounds.lower_bound},
              {"extent", map.bounds.extent},
              {"true_lb", map.bounds.true_lower_bound},
              {"true_extent", map.bounds.true_extent},
              {"span", {span.begin, span.end}},
              {"runs", Json::array()}};
  for (const TypeRun& run : map.runs) {
    result["runs"].push_back({{"type", run.name},
                              {"value_size", run.value_size},
                              {"displacement", run.displacement},
                              {"count", run.count}});
  }
  fmt::print("{}\n", result.dump());
}

}  // namespace cyclic::cli
