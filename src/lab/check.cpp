#include "lab/check.hpp"

#include <csignal>
#include <memory>
#include <sstream>

#include "cyclic/layout/error.hpp"
#include "lab/rules.hpp"

namespace cyclic::lab {
namespace {

// After a crash or a hang, each search for a simpler case needs a new job. The longer a fault takes
// to show, the fewer of those are worth the learner's wait.
int new_jobs_worth_starting(const diagnosis::Diagnosis& fault) {
  if (fault.slow_to_show) return 0;
  return fault.kind == "hang" ? 2 : 3;
}

// Runs simpler and simpler cases for as long as they fail.
Failure simplify(Failure failure, std::unique_ptr<CheckJob> job, const fs::path& library,
                 const JobOptions& options) {
  for (int new_jobs = 0; failure.case_name.find_first_not_of("0.") != std::string::npos;) {
    if (!job->usable()) {
      if (++new_jobs > new_jobs_worth_starting(failure.diagnosis)) break;
      job = std::make_unique<CheckJob>(failure.ranks, options);
      if (job->load(library) || job->reseed(failure.seed)) break;
    }
    const std::optional<Failure> simpler = job->run("simpler " + failure.case_name);
    if (!simpler || simpler->case_name.empty()) break;
    failure = *simpler;
  }
  return failure;
}

std::optional<Failure> run_cases(CheckJob& job, const Exercise& exercise,
                                 const CheckOptions& options) {
  const std::string order =
      options.only ? "case " + options.only->name : concat("sweep ", exercise.cases);
  if (options.time_limit && options.seed != 0) {
    if (auto failure = job.run(order)) return failure;
  }
  if (auto failure = job.reseed(options.seed)) return failure;
  return job.run(order);
}

// What the ranks read in order to load `library`, which need not exist yet.
std::vector<fs::path> list_sandbox_inputs(const Exercise& exercise, const fs::path& library) {
  if (!exercise.whole_library) return {library.parent_path()};
  build({"cyclic"});
  std::vector<fs::path> inputs = find_shared_libraries(config().library);
  // The loader looks for a versioned name, which is a link beside the library.
  for (const fs::path& file : sorted_entries(config().library.parent_path())) {
    if (file.filename().string().starts_with("libcyclic.so")) inputs.push_back(file);
  }
  inputs.push_back(library.parent_path());
  return inputs;
}

}  // namespace

CaseId parse_case(const std::string& text) {
  constexpr int most_ranks = 64;
  CaseId which;
  char colon = 0;
  std::istringstream in(text);
  in >> which.ranks >> colon >> which.name;
  require(!in.fail() && colon == ':' && which.ranks >= 1 && which.ranks <= most_ranks &&
              which.name.find_first_not_of("0123456789.") == std::string::npos,
          "'", text, "' is not a case; copy one from a failed check, such as 2:0.1.3");
  return which;
}

Verdict check_answer(const Exercise& exercise, const fs::path& answer,
                     const CheckOptions& options) {
  const std::vector<int> ranks = options.only ? std::vector{options.only->ranks} : exercise.ranks;
  const Scratch scratch;
  const fs::path library = scratch.path() / "answer.so";
  JobOptions for_jobs;
  if (options.sandboxed) for_jobs.sandbox_inputs = list_sandbox_inputs(exercise, library);
  if (options.time_limit)
    for_jobs.deadline = observer::now() + static_cast<double>(options.time_limit->count());
  // MPI starts on one core while the compiler works on another.
  std::vector<std::unique_ptr<CheckJob>> jobs(ranks.size());
  for (std::size_t k = 0; k < (options.someone_waits ? ranks.size() : 1); ++k) {
    jobs[k] = std::make_unique<CheckJob>(ranks[k], for_jobs);
  }
  CompileOptions for_compiler = options.compile;
  for_compiler.sandboxed = options.sandboxed;
  for_compiler.precompile = options.time_limit.has_value();
  const Compiled compiled = compile_answer(exercise, answer, library, for_compiler);
  if (compiled.fault) return {Failure{*compiled.fault}};

  Verdict verdict;
  for (std::size_t k = 0; k < ranks.size() && !verdict.failure; ++k) {
    if (!jobs[k]) jobs[k] = std::make_unique<CheckJob>(ranks[k], for_jobs);
    std::unique_ptr<CheckJob> job = std::move(jobs[k]);
    verdict.failure = job->load(library);
    if (verdict.failure) break;
    verdict.failure = run_cases(*job, exercise, options);
    verdict.cases += job->cases();
    if (options.only) verdict.printed = job->printed(0, 200);
    if (!verdict.failure) {
      verdict.failure = job->finish();
      const auto uncounted = uncounted_traffic(compiled.symbols);
      if (uncounted && job->has_budget()) verdict.failure = Failure{*uncounted};
    } else if (options.someone_waits && !options.only) {
      jobs.clear();
      verdict.failure = simplify(*verdict.failure, std::move(job), library, for_jobs);
    }
  }
  return verdict;
}

int debug_answer(const Exercise& exercise, const CaseId& which, int rank, unsigned seed) {
  require(capture({"sh", "-c", "command -v gdb"}).status == 0,
          "gdb is not installed; on Debian or Ubuntu: sudo apt-get install gdb");
  require(0 <= rank && rank < which.ranks, "this case has the world ranks 0 to ", which.ranks - 1);
  const Scratch scratch;
  const fs::path library = scratch.path() / "answer.so";
  const Compiled compiled =
      compile_answer(exercise, exercise.file(), library, {.for_debugger = true});
  if (compiled.fault) throw Error(compiled.fault->text);
  CheckJob job(which.ranks, {.debugging = true});
  if (const auto failure = job.load(library)) throw Error(failure->diagnosis.text);
  job.reseed(seed);

  // gdb gives the order itself, once its breakpoints are set. Ctrl-C is then gdb's to handle.
  const fs::path order = scratch.path() / "order";
  write_file(order, "case " + which.name + '\n');
  std::signal(SIGINT, SIG_IGN);
  return Process({"gdb", "-q", "-p", concat(job.process_of(rank)), "-ex", "set pagination off",
                  "-ex", "pipe rbreak exercise.cpp:^[a-z] | true", "-ex",
                  "break __asan::ReportGenericError", "-ex",
                  "shell mv " + as_typed(order) + ' ' + as_typed(job.next_order_file()), "-ex",
                  "continue"})
      .wait();
}

}  // namespace cyclic::lab
