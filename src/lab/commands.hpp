#pragma once

#include "lab/check.hpp"

// The commands of ./lab. Each returns the exit status, and throws Error for a bad request.
// Where an exercise's name may be empty, that means the next unsolved one.
namespace cyclic::lab {

/// `./lab`
int welcome();
/// `./lab list`
int list(bool json);
/// `./lab check`
int check(const std::string& name, const CheckOptions& options, std::optional<int> debugged_rank);
/// `./lab watch`
int watch(const std::string& name);
/// `./lab hint`
int hint(const std::string& name);
/// `./lab solution`
int solution(const std::string& name);
/// `./lab reset`
int reset(const std::string& name);

/// `./lab test`. `everything` adds the tests that take gigabytes or minutes.
int test(const std::string& chapter, bool everything);
/// `./lab run`
int run(int ranks, const Command& program);
/// `./lab shell`
int shell(const Command& command);
/// `./lab docs`
int docs(bool serve, int port);
/// `./lab peers`, after the script has installed them.
int peers();
/// `./lab crosscheck`, for one chapter or else for all.
int crosscheck(const std::string& chapter);
/// `./lab doctor`
int doctor();
/// `./lab verify`, for the named exercises and chapters or else for all.
int verify(const std::vector<std::string>& names);

/// `./lab handout`, with the named exercises and chapters or else with all.
int handout(const fs::path& folder, const std::vector<std::string>& names, std::size_t hints);
/// `./lab gradescope`, for an assignment whose timeout is so many `minutes`.
int gradescope(const fs::path& zip, const std::vector<std::string>& names, int minutes);

/// The options of `./lab trace`.
struct TraceOptions {
  int ranks = 0;              ///< How many.
  bool strict = false;        ///< Apply the checker's rules, and fail on a breach.
  bool quiet = false;         ///< Print no report and write no file.
  fs::path folder = "trace";  ///< Where the files go.
};
/// `./lab trace`
int trace(const TraceOptions& options, const Command& program);

/// The options of `./lab bench`.
struct BenchOptions {
  std::vector<std::string> names;  ///< Programs of tests/bench; empty for all.
  bool quick = false;              ///< Few and small cases.
  bool json = false;               ///< An array of results in place of the table.
  bool tsv = false;                ///< The same as lines of tab-separated values.
  std::vector<int> ranks;          ///< The jobs to run; empty for each program's own.
};
/// `./lab bench`
int bench(const BenchOptions& options);

/// Builds whichever words of `command` name programs of the course, so that edits take effect.
void build_programs_in(const Command& command);

/// `program` with its first word as a path that mpiexec will find. Throws Error if there is none.
Command runnable(Command program);

}  // namespace cyclic::lab
