// ./lab crosscheck: runs the tests of cmake/Crosscheck.cmake, and makes a table of them.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "lab/commands.hpp"
#include "lab/files.hpp"
#include "lab/names.hpp"
#include "lab/peers.hpp"

namespace cyclic::lab {
namespace {

// One line of the table. It has no tests if it cannot be run.
struct Row {
  std::string subject;
  std::vector<std::string> peers;
  std::string target;
  std::string tests;  // How their names begin.
  std::string on_pass;
};

bool all_present(const std::vector<std::string>& names) {
  return std::ranges::all_of(names, [](auto& name) { return look_for_peers().at(name).present; });
}

void add_chapter(std::vector<Row>& rows, const fs::path& folder) {
  const std::string chapter = folder.filename();
  for (const std::string& program : programs_in(folder)) {
    if (!program.starts_with("with_")) continue;
    const std::vector<std::string> needed = peers_in(program);
    const auto row = [&](const std::string& target, const std::string& tests, const char* on_pass) {
      rows.push_back({chapter, needed, fmt::format("{}-{}", chapter, target),
                      fmt::format("{}.{}", chapter, tests), on_pass});
    };
    if (all_present(needed)) {
      row(program, program, "agrees live");
    } else if (needed.size() == 1 && fs::exists(folder / "recorded" / (needed[0] + ".txt"))) {
      row("tests", "recorded_" + needed[0], "agrees with the recording");
    } else {
      rows.push_back({chapter, needed});
    }
  }
}

// The tests that belong to no chapter. Absent peers already have their rows.
void add_others(std::vector<Row>& rows, const std::string& subject, const std::string& folder,
                const std::string& target_prefix, const std::string& on_pass) {
  for (const std::string& name : programs_in(config().source / "tests" / folder)) {
    if (!all_present(peers_in(name))) continue;
    rows.push_back({subject, peers_in(name), target_prefix + name,
                    fmt::format("{}.{}", subject, name), on_pass});
  }
}

void print_row(const std::string& subject, const std::string& peer, const std::string& result) {
  fmt::print("{:<21} {:<22} {}\n", subject, peer, result);
  std::fflush(stdout);
}

// Prints the row, and returns what its tests said if they failed.
std::string run_row(const Row& row) {
  std::vector<std::string> titles;
  for (const std::string& name : row.peers) titles.push_back(look_for_peers().at(name).title);
  const std::string peer = fmt::format("{}", fmt::join(titles, " + "));
  if (row.tests.empty()) {
    print_row(row.subject, peer, "absent");
    return "";
  }
  const Captured run =
      capture({config().ctest, "--test-dir", config().build, "--output-on-failure",
               "--no-tests=error", "-j", "2", "-R", fmt::format("^{}([.]|$)", row.tests)},
              std::chrono::minutes(20));
  print_row(row.subject, peer, run.status == 0 ? row.on_pass : "FAILS");
  return run.status == 0 ? "" : fmt::format("\n{} beside {}:\n{}", row.subject, peer, run.output);
}

void print_remedies(const std::vector<Row>& rows) {
  std::set<std::string> names;
  for (const Row& row : rows) names.insert(row.peers.begin(), row.peers.end());
  for (const std::string& name : names) {
    const Peer& peer = look_for_peers().at(name);
    if (!peer.present)
      fmt::print("\n{} is {}.\n  To run it live: {}.\n", peer.title, peer.detail, peer.remedy);
  }
}

}  // namespace

int crosscheck(const std::string& chapter) {
  const fs::path chapters = config().source / "chapters";
  std::vector<Row> rows;
  if (chapter.empty()) {
    for (const fs::path& folder : sorted_entries(chapters)) add_chapter(rows, folder);
    add_others(rows, "conversions", "crosscheck", "crosscheck-", "agree live");
    add_others(rows, "recordings", "recorders", "record-", "are current");
  } else {
    add_chapter(rows, chapters / find_chapter(chapter));
  }

  Command targets;
  for (const Row& row : rows) {
    if (!row.target.empty()) targets.push_back(row.target);
  }
  if (!targets.empty()) build(targets);

  print_row("chapter", "peer", "result");
  std::string failures;
  for (const Row& row : rows) failures += run_row(row);
  print_remedies(rows);
  fmt::print("{}", failures);
  return failures.empty() ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace cyclic::lab
