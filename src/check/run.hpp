#pragma once

#include <mpi.h>

#include <chrono>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "cyclic/layout/error.hpp"
#include "cyclic/layout/layout.hpp"

namespace cyclic::check {

/// Limits on what the learner's code does in one case. They count; they never time. What a rank
/// sends to itself is free, and collectives count as docs/reference/tracing.md says.
struct Budget {
  Index messages = -1;           ///< By all ranks together. Negative: no limit.
  Index bytes = -1;              ///< By all ranks together.
  Index messages_from_one = -1;  ///< Sent by any one rank.
  Index bytes_from_one = -1;     ///< Sent by any one rank.
  Index bytes_to_one = -1;       ///< Received by any one rank.
  Index memory = -1;  ///< Peak bytes of heap that the calling rank takes, its result included.
};

/// What the ranks sent each other, by their ranks in Run::comm().
struct Measured {
  std::vector<std::vector<Index>> messages;  ///< `[from][to]`
  std::vector<std::vector<Index>> bytes;     ///< `[from][to]`
};

/// One case as it runs on one rank. A failed expectation is recorded and the case goes on, so that
/// the ranks stay in step; each returns whether it held.
class Run {
 public:
  /// For the checker's own use. `private_comm` has the ranks of `comm`.
  Run(MPI_Comm comm, MPI_Comm private_comm, unsigned seed, int slow_rank);

  /// The communicator to give the learner.
  [[nodiscard]] MPI_Comm comm() const { return comm_; }
  /// The caller's rank in it.
  [[nodiscard]] int rank() const { return rank_; }
  /// Its size.
  [[nodiscard]] int ranks() const { return ranks_; }

  /// Calls the learner's code, and returns its result once every rank's has returned. Collective.
  /// Only what happens in here counts against a budget.
  template <class Answer>
  auto call(Answer answer) {
    begin_answer();
    if constexpr (std::is_void_v<decltype(answer())>) {
      answer();
      end_answer();
    } else {
      auto result = answer();
      end_answer();
      return result;
    }
  }

  /// Sets the case's budget. Every rank gives the same, but for `memory`. Local.
  static void limit(const Budget& budget);
  /// Makes `rank` sleep before each of its first `calls` MPI calls in call(), in place of the
  /// checker's own choice of a slow rank. Local.
  void slow_down(int rank, int calls, std::chrono::microseconds delay);
  /// Runs `work` and returns its traffic, on every rank. Collective.
  [[nodiscard]] Measured measure(const std::function<void()>& work) const;

  /// A seeded number that depends only on `key`, the same on every rank.
  [[nodiscard]] std::uint64_t random(Index key) const;
  /// The test matrix's element: 100 * row + col, plus a seeded fraction that nobody can guess.
  [[nodiscard]] double entry(GlobalIndex index) const;
  /// The caller's part of the test matrix, column-major. With a `leading_dimension` above the local
  /// number of rows, the gaps hold poison.
  [[nodiscard]] std::vector<double> local_part(const Layout& layout,
                                               Index leading_dimension = 0) const;

  /// Expects `actual` to be local_part(). Names the first wrong element and what came in its place,
  /// and draws both. For a gathered matrix, pass an on_one_rank() layout.
  bool expect_local(const Layout& layout, std::span<const double> actual,
                    Index leading_dimension = 0);
  /// The same where the element at `index` should be the test matrix's `source(index)`, as for a
  /// transpose or a submatrix of a matrix of `source_size`.
  bool expect_local(const Layout& layout, std::span<const double> actual, Size source_size,
                    const std::function<GlobalIndex(GlobalIndex)>& source,
                    Index leading_dimension = 0);

  /// Expects equal sequences of printable values, and draws both if they differ.
  template <class Expected, class Actual>
  bool expect_values(const std::string& what, const Expected& expected, const Actual& actual) {
    std::size_t same = 0;
    while (same < expected.size() && same < actual.size() && expected[same] == actual[same]) ++same;
    if (same == expected.size() && same == actual.size()) return true;
    return fail_on_values(what, same, shown(expected), shown(actual));
  }

  /// Expects equal printable values. `what` opens a sentence, as in "local_length(7, 1, 3)".
  template <class Expected, class Actual>
  bool expect_equal(const std::string& what, const Expected& expected, const Actual& actual) {
    return expected == actual || fail(concat(on_rank(), what, " should be ", text_of(expected),
                                             ", but is ", text_of(actual), '.'));
  }

  /// Fails the case with a text of the check's own, and returns false. Only a rank's first counts.
  bool fail(const std::string& text);

  /// Whether this rank has failed the case.
  [[nodiscard]] bool failed() const { return failed_; }

 private:
  template <class T>
  static std::string text_of(const T& value) {
    if constexpr (std::is_arithmetic_v<T>) {
      if (sizeof(T) > 1 && is_poison(&value, sizeof(T))) return "undefined";
    }
    std::ostringstream text;
    text.precision(12);
    text << std::boolalpha << value;
    return text.str();
  }

  template <class Sequence>
  static std::vector<std::string> shown(const Sequence& values) {
    std::vector<std::string> texts;
    for (const auto& value : values) texts.push_back(text_of(value));
    return texts;
  }

  static bool is_poison(const void* value, std::size_t size);
  [[nodiscard]] std::string on_rank() const;
  bool fail_on_values(const std::string& what, std::size_t first_wrong,
                      const std::vector<std::string>& expected,
                      const std::vector<std::string>& actual);
  void begin_answer() const;
  void end_answer() const;

  MPI_Comm comm_;
  MPI_Comm private_comm_;
  unsigned seed_;
  int rank_;
  int ranks_;
  int slow_calls_ = 0;
  std::chrono::microseconds delay_{};
  bool failed_ = false;
};

}  // namespace cyclic::check
