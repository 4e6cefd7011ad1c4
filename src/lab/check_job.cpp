#include "lab/check_job.hpp"

#include <algorithm>
#include <array>

#include "cyclic/layout/error.hpp"
#include "diagnosis/crash.hpp"

namespace cyclic::lab {
namespace {

using diagnosis::Diagnosis;
using diagnosis::Ending;
using diagnosis::Event;
using diagnosis::Kind;
using diagnosis::of_kind;
using diagnosis::Scene;

constexpr std::size_t most_output = 4 << 20;
constexpr std::size_t most_events_in_a_case = 30'000;
constexpr double most_silent_seconds = 60;
constexpr int leniency_of_a_grader = 4;

}  // namespace

CheckJob::CheckJob(int ranks, const JobOptions& options)
    : job_(ranks),
      deadline_(options.deadline),
      leniency_(deadline_ ? leniency_of_a_grader : 1),
      case_starts_(ranks),
      indexed_(ranks),
      counts_(ranks) {
  Command program{"ASAN_OPTIONS=", "CYCLIC_CHECKED=0", config().check_host, job_.folder(),
                  concat(leniency_)};
  if (deadline_) program.insert(program.begin(), "CYCLIC_CHECK_GRADING=1");
  if (options.debugging) program.insert(program.begin(), "CYCLIC_CHECK_DEBUGGING=1");
  const fs::path orders_directory = next_order_file().parent_path();
  fs::create_directory(orders_directory);
  std::optional<SandboxMounts> mounts;
  if (options.sandbox_inputs) {
    mounts = {.read_only = find_shared_libraries(config().check_host)};
    mounts->read_only.append_range(std::array{config().check_host, orders_directory});
    mounts->read_only.append_range(*options.sandbox_inputs);
    for (int rank = 0; rank < ranks; ++rank) mounts->writable.push_back(get_output_file(rank));
  }
  job_.start(program, /*strict=*/true, /*background=*/true, std::move(mounts));
}

std::optional<Failure> CheckJob::load(const fs::path& library) {
  return obey("load " + library.string(), Kind::Idle);
}

std::optional<Failure> CheckJob::reseed(unsigned seed) {
  if (seed == seeds_.rbegin()->second) return std::nullopt;
  seeds_[cases()] = seed;
  return run(concat("seed ", seed));
}

std::optional<Failure> CheckJob::run(const std::string& order) { return obey(order, Kind::Idle); }

std::optional<Failure> CheckJob::finish() {
  if (auto failed = obey("finish", Kind::Finalized)) return failed;
  const Scene whole = job_.scene();
  for (std::size_t number = 0; number < cases(); ++number) {
    if (auto leak = leaked_handle(scene_of(number), whole)) return failure(*leak, number);
  }
  return std::nullopt;
}

std::size_t CheckJob::cases() const {
  return std::ranges::max(case_starts_, {}, std::ranges::size).size();
}

bool CheckJob::has_budget() const { return counts_.back().contains(Kind::Budget); }

fs::path CheckJob::next_order_file() const { return job_.folder() / "orders" / concat(orders_); }

fs::path CheckJob::get_output_file(int rank) const {
  return job_.folder() / concat("rank-", rank, ".out");
}

std::optional<Failure> CheckJob::obey(const std::string& order, Kind answer) {
  const std::size_t first_case = cases();
  write_file(next_order_file(), order + '\n');
  ++orders_;
  const std::size_t answers = answer == Kind::Idle ? orders_ : 1;
  std::optional<Diagnosis> ran_away;
  Ending ending = job_.watch(
      [&] {
        index_cases();
        ran_away = runaway();
        return ran_away || std::ranges::all_of(
                               counts_, [&](auto& counts) { return counts[answer] >= answers; });
      },
      [&] { return cases() > first_case ? scene_of(cases() - 1) : Scene{}; }, leniency_);
  index_cases();
  if (ran_away) {
    ran_away->slow_to_show = true;
    ending = Ending::CutShort;
  }
  usable_ = ending == Ending::Complete;

  for (std::size_t number = first_case; number < cases(); ++number) {
    std::optional<Diagnosis> found =
        diagnose(scene_of(number), number + 1 < cases() ? Ending::Complete : ending);
    if (!found) continue;
    usable_ &= found->kind == "wrong-result" || found->kind == "over-budget";
    return failure(*found, number);
  }
  if (ending == Ending::Complete) return std::nullopt;
  if (ran_away) return cases() > 0 ? failure(*ran_away, cases() - 1) : Failure{*ran_away};

  // Outside any case: the answer did not load, or something went wrong in MPI_Finalize.
  Scene whole = job_.scene();
  for (int rank = 0; rank < job_.ranks(); ++rank) {
    for (const Event* finding : of_kind(whole.events[rank], Kind::Finding)) {
      if (finding->name == "wrong-result") continue;
      return Failure{
          {finding->name, finding->text + diagnosis::crash_reason(output_of(rank, cases()))}};
    }
  }
  require(cases() > 0 || counts_[0].contains(Kind::Started),
          "the ranks did not start; ./lab doctor looks for the cause.\n", job_.launcher_output());
  const Diagnosis exited{
      "early-exit",
      "A rank's process ended before the case was over. The function must return, on every rank."};
  return cases() > 0 ? failure(exited, cases() - 1) : Failure{exited};
}

std::optional<Diagnosis> CheckJob::runaway() const {
  if (deadline_ && observer::now() > *deadline_) {
    return Diagnosis{"out-of-time",
                     "The check had not ended when the grader's time limit came.\nDoes the code "
                     "sleep, wait for input or loop?"};
  }
  if (job_.seconds_without_progress() > leniency_ * most_silent_seconds) {
    return Diagnosis{
        "hang",
        concat("For ", leniency_ * most_silent_seconds,
               " s a rank has neither computed nor called MPI. Does it sleep, or wait for input?")};
  }
  for (int rank = 0; rank < job_.ranks(); ++rank) {
    std::error_code missing;
    if (fs::file_size(get_output_file(rank), missing) > most_output && !missing) {
      return Diagnosis{"runaway-output",
                       concat("A rank has printed more than ", most_output >> 20, " MB.")};
    }
    const std::span<const Event> log = job_.log(rank);
    if (case_starts_[rank].empty() ||
        log.size() - case_starts_[rank].back() < most_events_in_a_case)
      continue;
    const Event& last = *of_kind(log, Kind::Call).back();
    const Scene scene = scene_of(cases() - 1);
    return Diagnosis{
        "endless-loop",
        concat("On ", scene.name_rank(rank),
               " the code has made thousands of MPI calls in one case, the last being ", last.name,
               scene.place(last),
               ".\nThis is no deadlock: a loop does not end, or takes far too many rounds.")};
  }
  return std::nullopt;
}

void CheckJob::index_cases() {
  for (int rank = 0; rank < job_.ranks(); ++rank) {
    for (std::size_t& next = indexed_[rank]; next < job_.log(rank).size(); ++next) {
      const Kind kind = job_.log(rank)[next].kind;
      ++counts_[rank][kind];
      if (kind == Kind::CaseBegins) case_starts_[rank].push_back(next);
    }
  }
}

Scene CheckJob::scene_of(std::size_t number) const {
  Scene scene = job_.scene();
  for (int rank = 0; rank < job_.ranks(); ++rank) {
    const std::vector<std::size_t>& starts = case_starts_[rank];
    std::span<const Event>& events = scene.events[rank];
    if (number + 1 < starts.size()) events = events.first(starts[number + 1]);
    events = events.subspan(number < starts.size() ? starts[number] : events.size());
    if (!events.empty() && events.front().comm != 0) scene.home = events.front().comm;
  }
  return scene;
}

std::string CheckJob::output_of(int rank, std::size_t number) const {
  const std::vector<std::size_t>& starts = case_starts_[rank];
  const auto offset = [&](std::size_t k) {
    return static_cast<std::size_t>(job_.log(rank)[starts[k]].bytes);
  };
  const std::size_t begin = starts.empty() ? 0 : offset(std::min(number, starts.size() - 1));
  return read_file(get_output_file(rank), begin,
                   number + 1 < starts.size() ? offset(number + 1) - begin : most_output);
}

std::string CheckJob::printed(std::size_t number, std::size_t most_lines) const {
  std::string text;
  const Scene scene = scene_of(number);
  for (const int rank : scene.home_ranks()) {
    const std::vector<std::string> lines =
        lines_of(diagnosis::before_crash(output_of(rank, number)));
    for (std::size_t k = 0; k < std::min(lines.size(), most_lines); ++k) {
      std::string line = lines[k].substr(0, 200);
      // What the learner prints must not steer the terminal.
      std::ranges::replace_if(
          line, [](unsigned char letter) { return letter < ' ' && letter != '\t'; }, '?');
      text += concat("  ", scene.name_rank(rank), ": ", line, '\n');
    }
    if (lines.size() > most_lines)
      text +=
          concat("  ", scene.name_rank(rank), ": (", lines.size() - most_lines, " more lines)\n");
  }
  return text;
}

Failure CheckJob::failure(Diagnosis diagnosis, std::size_t number) const {
  const Scene scene = scene_of(number);
  Failure result{std::move(diagnosis), job_.ranks()};
  // The learner's code does not run on a rank that the case leaves out.
  int& shown_on = result.diagnosis.world_rank;
  if (scene.home_rank(shown_on) < 0) shown_on = scene.home_ranks().front();
  std::string reason;
  for (const int rank : scene.home_ranks()) {
    if (scene.events[rank].empty()) continue;
    result.case_name = scene.events[rank].front().name;
    result.description = scene.events[rank].front().text;
    if (reason.empty() && !of_kind(scene.events[rank], Kind::Finding).empty())
      reason = diagnosis::crash_reason(output_of(rank, number));
  }
  if (result.diagnosis.kind == "crash") result.diagnosis.text += reason;
  result.printed = printed(number, 2);
  result.seed = std::prev(seeds_.upper_bound(number))->second;
  return result;
}

}  // namespace cyclic::lab
