#pragma once

// Replays what Elemental or CombBLAS once answered; support/recording.hpp describes the files.
#include <functional>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "harness/harness.hpp"

namespace cyclic::test {

/// One recorded question. Its arguments are read in turn, and a malformed one throws Error. All
/// members are local.
class Question {
 public:
  /// `answer` is what the peer gave on the caller's rank.
  Question(Grid on, const std::string& arguments, std::vector<double> answer);

  /// The next argument, as it is.
  std::string word();
  /// The next argument, as a number.
  int number();
  /// The next argument, as a size.
  Size size();
  /// The next arguments, as a layout on the grid.
  Layout layout();

  /// Checks that `ours` is exactly the peer's answer, after spoiling it if the environment has
  /// `CYCLIC_WRONG_RESULT`.
  void expect(std::vector<double> ours) const;

  Grid grid;  ///< Where it was asked.

 private:
  std::istringstream arguments_;
  std::vector<double> answer_;
};

/// For each kind of question, what works out our answer and gives it to Question::expect().
using Answerers = std::map<std::string, std::function<void(Question&)>>;

/// Puts to `answerers` each question of chapters/CHAPTER/recorded/PEER.txt that suits the number of
/// ranks, and skips the test if none does. A missing or altered file fails it. `CYCLIC_RECORDINGS`
/// in the environment names a folder to use in place of chapters/. Collective.
void replay(const std::string& chapter, const std::string& peer, const Answerers& answerers);

}  // namespace cyclic::test
