#include "harness/replay.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>

#include "support/recording.hpp"

namespace cyclic::test {
namespace {

// The lines that are not comments.
std::vector<std::string> read_recording(const std::filesystem::path& path) {
  std::ifstream file(path);
  require(file.is_open(), path, " is missing");
  std::vector<std::string> questions;
  std::string so_far;
  bool intact = false;
  for (std::string line; std::getline(file, line);) {
    if (line.ends_with('\r')) line.pop_back();  // A checkout on Windows adds it.
    intact = line.starts_with("# checksum") && line == checksum_line(so_far);
    so_far += line + '\n';
    if (!line.starts_with('#')) questions.push_back(line);
  }
  require(intact && !questions.empty(), path, " is not as its recorder wrote it");
  return questions;
}

std::vector<double> my_list(const std::string& answers, const Grid& grid) {
  std::istringstream lists(answers);
  std::string list;
  const int mine = answers.contains('|') ? grid.rank() : 0;
  for (int rank = 0; rank <= mine; ++rank) {
    list.clear();  // At the end of the line getline() leaves it alone.
    std::getline(lists, list, '|');
  }
  std::istringstream numbers(list);
  return {std::istream_iterator<double>(numbers), {}};
}

}  // namespace

Question::Question(Grid on, const std::string& arguments, std::vector<double> answer)
    : grid(std::move(on)), arguments_(arguments), answer_(std::move(answer)) {}

std::string Question::word() {
  std::string next;
  require(static_cast<bool>(arguments_ >> next), "the question has too few arguments");
  return next;
}

int Question::number() {
  int next = 0;
  require(static_cast<bool>(arguments_ >> next), "the question lacks a number");
  return next;
}

Size Question::size() {
  const int rows = number();
  require(arguments_.get() == 'x', "the question lacks a size");
  return {rows, number()};
}

Layout Question::layout() {
  const Size sides = size();
  const DistPair pair = parse_pair(word());
  return {
      grid.shape(), sides, {aligned(pair.rows, number()), aligned(pair.cols, number()), number()}};
}

void Question::expect(std::vector<double> ours) const {
  if (std::getenv("CYCLIC_WRONG_RESULT") != nullptr && !ours.empty()) ours.back() += 1;
  const std::vector<double>& recorded = answer_;
  CHECK(ours == recorded);
}

void replay(const std::string& chapter, const std::string& peer, const Answerers& answerers) {
  const char* elsewhere = std::getenv("CYCLIC_RECORDINGS");
  const std::filesystem::path folder = elsewhere == nullptr ? CYCLIC_CHAPTERS : elsewhere;
  bool asked = false;
  for (const std::string& line : read_recording(folder / chapter / "recorded" / (peer + ".txt"))) {
    const std::string text = line.substr(0, line.find(" :"));
    INFO("the question: " << text);
    std::istringstream words(text);
    std::string kind;
    std::string where;
    std::string arguments;
    std::getline(words >> kind >> where, arguments);
    require(answerers.contains(kind), "no test answers a question of the kind ", kind);

    if (where == "any") where = spelled(default_grid_shape(world_size()));
    const auto grid = std::ranges::find(
        grids(), where, [](const Grid& candidate) { return spelled(candidate.shape()); });
    if (grid == grids().end()) continue;
    Question question(*grid, arguments, my_list(line.substr(text.size() + 2), *grid));
    answerers.at(kind)(question);
    asked = true;
  }
  if (!asked) skip(concat("nothing was recorded on ", world_size(), " ranks"));
}

}  // namespace cyclic::test
