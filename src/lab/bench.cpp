// ./lab bench: builds the programs of tests/bench, runs them and sums up the results.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "cyclic/layout/error.hpp"
#include "lab/commands.hpp"
#include "lab/files.hpp"
#include "lab/peers.hpp"

namespace cyclic::lab {
namespace {

using Json = nlohmann::ordered_json;

std::vector<std::string> chosen_programs(const std::vector<std::string>& names) {
  const std::vector<std::string> all = programs_in(config().source / "tests/bench");
  for (const std::string& name : names) {
    require(std::ranges::count(all, name) > 0, "there is no benchmark '", name, "'; there are ",
            fmt::format("{}", fmt::join(all, ", ")));
  }
  return names.empty() ? all : names;
}

std::vector<int> rank_counts(const std::string& name, const BenchOptions& options) {
  if (!options.ranks.empty()) return options.ranks;
  std::vector<int> counts;
  const fs::path list = config().build / "tests/bench" / (name + ".ranks");
  for (const std::string& line : lines_of(read_file(list))) counts.push_back(std::stoi(line));
  require(!counts.empty(), "tests/bench/CMakeLists.txt gives no RANKS for ", name);
  if (options.quick) counts.resize(1);
  return counts;
}

// Adds the program's results, passes on whatever else it prints, and returns whether it succeeded.
bool run_program(const std::string& name, int ranks, bool quick, Json& results) {
  fmt::print(stderr, "Timing {} on {} rank{}...\n", name, ranks, ranks == 1 ? "" : "s");
  Command command = launcher(ranks) + Command{config().build / "tests/bench" / name};
  if (quick) command.emplace_back("--quick");
  const Captured run = capture(command, std::chrono::hours(1));
  for (const std::string& line : lines_of(run.output)) {
    const Json result = Json::parse(line, nullptr, /*allow_exceptions=*/false);
    if (result.contains("ours_s")) {
      results.push_back(result);
    } else {
      fmt::print(stderr, "{}\n", line);
    }
  }
  if (run.status != 0) fmt::print(stderr, "{} failed with status {}.\n", name, run.status);
  return run.status == 0;
}

std::string duration(double seconds) {
  return seconds < 1e-3 ? fmt::format("{:.2f} us", 1e6 * seconds)
                        : fmt::format("{:.2f} ms", 1e3 * seconds);
}

double speed_up(const Json& result) {
  return result.at("peer_s").get<double>() / result.at("ours_s").get<double>();
}

using Row = std::vector<std::string>;

// The first `words` columns are set flush left, and the rest flush right.
void print_columns(const std::vector<Row>& rows, std::size_t words) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const Row& row : rows) {
    for (std::size_t k = 0; k < row.size(); ++k) widths[k] = std::max(widths[k], row[k].size());
  }
  for (const Row& row : rows) {
    for (std::size_t k = 0; k < row.size(); ++k) {
      fmt::print(fmt::runtime(k < words ? "{:<{}}  " : "  {:>{}}"), row[k], widths[k]);
    }
    fmt::print("\n");
  }
}

Row labels(const Json& result, const char* detail) {
  return {result.at("operation"), result.at(detail), result.at("peer"), result.at("ranks").dump()};
}

void print_cases(const Json& results) {
  std::vector<Row> rows{{"operation", "case", "peer", "ranks", "ours", "theirs", "speed-up"}};
  for (const Json& result : results) {
    rows.push_back(labels(result, "case") + Row{duration(result.at("ours_s")),
                                                duration(result.at("peer_s")),
                                                fmt::format("{:.2f}", speed_up(result))});
  }
  print_columns(rows, 3);
}

void print_summary(const Json& results) {
  std::map<Row, std::vector<double>> groups;
  for (const Json& result : results) groups[labels(result, "group")].push_back(speed_up(result));
  std::vector<Row> rows{{"operation", "group", "peer", "ranks", "cases", "mean", "worst"}};
  for (const auto& [group, speed_ups] : groups) {
    double mean_log = 0;
    for (const double ratio : speed_ups) mean_log += std::log(ratio) / std::size(speed_ups);
    rows.push_back(group + Row{std::to_string(speed_ups.size()),
                               fmt::format("{:.2f}", std::exp(mean_log)),
                               fmt::format("{:.2f}", std::ranges::min(speed_ups))});
  }
  fmt::print("\nSpeed-ups, which are the peer's time over ours: geometric mean and worst case\n");
  print_columns(rows, 3);
}

void print_tsv(const Json& results) {
  fmt::print("operation\tcase\tranks\tpeer\tours_s\tpeer_s\n");
  for (const Json& result : results) {
    const Row row = labels(result, "case");
    fmt::print("{}\t{}\t{}\t{}\t{:.3g}\t{:.3g}\n", row[0], row[1], row[3], row[2],
               result.at("ours_s").get<double>(), result.at("peer_s").get<double>());
  }
}

}  // namespace

int bench(const BenchOptions& options) {
  const std::vector<std::string> programs = chosen_programs(options.names);
  look_for_peers();
  Command targets;
  for (const std::string& name : programs) targets.push_back("bench-" + name);
  build(targets);

  Json results = Json::array();
  bool succeeded = true;
  for (const std::string& name : programs) {
    for (const int ranks : rank_counts(name, options)) {
      succeeded = run_program(name, ranks, options.quick, results) && succeeded;
    }
  }
  if (options.json) {
    fmt::print("{}\n", results.dump(2));
  } else if (options.tsv) {
    print_tsv(results);
  } else if (!results.empty()) {
    print_cases(results);
    print_summary(results);
  }
  return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace cyclic::lab
