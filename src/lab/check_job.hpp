#pragma once

#include "lab/job.hpp"

namespace cyclic::lab {

/// A case that an answer has failed.
struct Failure {
  diagnosis::Diagnosis diagnosis;  ///< What is wrong.
  int ranks = 0;                   ///< The size of the job; 0 if it failed before any case ran.
  std::string case_name;           ///< The case's choices.
  std::string description;         ///< The same in words.
  std::string printed;             ///< What the ranks printed in that case.
  unsigned seed = 0;               ///< The seed that the case ran with.
};

/// Whom a job runs for, if not for a plain `./lab check`.
struct JobOptions {
  bool debugging = false;  ///< gdb will attach to a rank.
  /// For a grader: when, by observer::now(), the answer's time is up. The limits that depend on
  /// the machine's speed are then wider than at home.
  std::optional<double> deadline;
  /// If set, the job runs in a sandbox that can read these paths: the answer and its libraries.
  std::optional<std::vector<fs::path>> sandbox_inputs;
};

/// One job of the program in src/check, and the orders that it takes.
class CheckJob {
 public:
  /// Starts the ranks, and returns at once.
  explicit CheckJob(int ranks, const JobOptions& options = {});

  /// Has the ranks load the compiled answer.
  std::optional<Failure> load(const fs::path& library);
  /// Has them use another seed from now on. They begin with 0.
  std::optional<Failure> reseed(unsigned seed);
  /// Has them run cases, and returns the first that fails.
  std::optional<Failure> run(const std::string& order);
  /// Ends MPI, and returns the first case that leaked a handle.
  std::optional<Failure> finish();

  /// Whether the ranks can take another order: nothing is stuck, and no message is astray.
  [[nodiscard]] bool usable() const { return usable_; }
  /// How many cases have begun.
  [[nodiscard]] std::size_t cases() const;
  /// Whether any case has set a budget.
  [[nodiscard]] bool has_budget() const;
  /// A rank's process.
  [[nodiscard]] pid_t process_of(int rank) const { return job_.process_of(rank); }
  /// The file whose appearance gives the next order.
  [[nodiscard]] fs::path next_order_file() const;
  /// What the ranks printed in one case, with at most `most_lines` from each.
  [[nodiscard]] std::string printed(std::size_t number, std::size_t most_lines) const;

 private:
  std::optional<Failure> obey(const std::string& order, diagnosis::Kind answer);
  [[nodiscard]] std::optional<diagnosis::Diagnosis> runaway() const;
  [[nodiscard]] fs::path get_output_file(int rank) const;
  void index_cases();
  [[nodiscard]] diagnosis::Scene scene_of(std::size_t number) const;
  [[nodiscard]] std::string output_of(int rank, std::size_t number) const;
  [[nodiscard]] Failure failure(diagnosis::Diagnosis diagnosis, std::size_t number) const;

  Job job_;
  std::optional<double> deadline_;
  int leniency_;
  std::map<std::size_t, unsigned> seeds_{{0, 0}};      // By the first case that has each.
  std::vector<std::vector<std::size_t>> case_starts_;  // For each rank, into its log.
  std::vector<std::size_t> indexed_;
  std::vector<std::map<diagnosis::Kind, std::size_t>> counts_;
  std::size_t orders_ = 0;
  bool usable_ = true;
};

}  // namespace cyclic::lab
