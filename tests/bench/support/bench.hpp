#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cyclic/layout/error.hpp"
#include "cyclic/layout/index.hpp"
#include "launch/session.hpp"

// All that a benchmark program needs. docs/reference/benchmarks.md says how to add one.
namespace cyclic::bench {

/// One job, done by Cyclic and by a peer.
struct Comparison {
  std::string operation;          ///< As in `redistribute`.
  std::string name;               ///< Which case of it.
  std::string peer;               ///< Whom it is compared with.
  std::function<void()> ours;     ///< Does the job once. Collective.
  std::function<void()> theirs;   ///< The peer's way. Collective.
  std::function<bool()> correct;  ///< After the timing: are both results right on this rank?
  std::string group{};            ///< Cases of one group are summarised together. May be empty.
};

/// One way to do a job.
struct Way {
  std::string name;           ///< A peer's name, or what sets one of our ways apart, if anything.
  std::function<void()> run;  ///< Does the job once. Collective.
  std::function<bool()> correct;  ///< After the timing: is this way right on this rank? Collective.
};

/// One job, done in several ways. Each of ours is compared with each of theirs.
struct Contest {
  std::string operation;    ///< As in `redistribute`.
  std::string name;         ///< Which case of it.
  std::string group;        ///< As in Comparison; the name of our way is added to it.
  std::vector<Way> ours;    ///< Cyclic's ways.
  std::vector<Way> theirs;  ///< The peers'.
};

/// Starts MPI and reads the command line. Results go to standard output, one JSON object a line.
class Bench {
 public:
  /// Collective.
  Bench(int& argc, char**& argv);

  /// Whether `--quick` was given: few and small cases, timed briefly.
  [[nodiscard]] bool quick() const { return quick_; }
  /// The caller's rank in `MPI_COMM_WORLD`.
  [[nodiscard]] int rank() const { return rank_; }
  /// The number of ranks.
  [[nodiscard]] int ranks() const { return ranks_; }

  /// Times both sides in turn and prints their medians, or else that a result is wrong. Collective.
  void compare(const Comparison& comparison);
  /// The same for several ways, which take turns for about `seconds`, and at least five times.
  void hold(const Contest& contest, double seconds = 0.1);
  /// Says on standard error that a peer is absent.
  void absent(const std::string& peer, const std::string& remedy) const;
  /// What `main` returns: not 0 if any result was wrong.
  [[nodiscard]] int status() const { return all_correct_ ? 0 : 1; }

 private:
  Session session_;
  bool quick_;
  int rank_;
  int ranks_;
  bool all_correct_ = true;
};

/// Tells malloc never to return memory to the system, so that a buffer which is allocated at each
/// call costs no page faults. It cannot be undone. Returns whether this C library can do that.
bool make_malloc_keep_memory();

}  // namespace cyclic::bench
