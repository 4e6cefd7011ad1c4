// check-host FOLDER LENIENCY: starts MPI while the answer is still compiling, then takes orders.
//
// The runner writes them as the files 0, 1, ... in FOLDER/orders:
//   load LIBRARY | seed SEED | sweep COUNT | case NAME | simpler NAME | finish
// Each is answered with an Idle event.
#include <cxxabi.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <array>
#include <cstdio>
#include <fstream>
#include <thread>

#include "check/cases.hpp"
#include "check/guards.hpp"
#include "cyclic/mpi/comm.hpp"
#include "observer/observer.hpp"

namespace {

using namespace cyclic;
using observer::Kind;

// The communicator that a case hands out, and a twin for the checker's own barriers.
struct Team {
  MPI_Comm comm = MPI_COMM_NULL;
  MPI_Comm twin = MPI_COMM_NULL;
};

class Host {
 public:
  Host() {
    const int rank = mpi::rank(MPI_COMM_WORLD);
    teams_[0].comm = MPI_COMM_WORLD;
    PMPI_Comm_split(MPI_COMM_WORLD, 0, -rank, &teams_[1].comm);
    PMPI_Comm_split(MPI_COMM_WORLD, rank == 0 ? MPI_UNDEFINED : 0, rank, &teams_[2].comm);
    PMPI_Comm_dup(MPI_COMM_WORLD, &everyone_);
    for (Team& team : teams_) {
      if (team.comm == MPI_COMM_NULL) continue;
      observer::comm_number(team.comm);
      PMPI_Comm_dup(team.comm, &team.twin);
    }
  }

  // Stops after a case that any rank has failed.
  void run(const std::vector<check::Case>& cases, unsigned seed) const {
    for (const check::Case& one : cases) {
      int failed = run_case(one, seed) ? 0 : 1;
      MPI_Request request = MPI_REQUEST_NULL;
      PMPI_Iallreduce(MPI_IN_PLACE, &failed, 1, MPI_INT, MPI_MAX, everyone_, &request);
      observer::wait_unobserved(request);
      if (failed != 0) return;
    }
  }

 private:
  [[nodiscard]] bool run_case(const check::Case& one, unsigned seed) const {
    const Team& team = teams_[static_cast<int>(one.record.team)];
    const bool member = team.comm != MPI_COMM_NULL;
    observer::record({{.kind = Kind::CaseBegins,
                       .comm = member ? observer::comm_number(team.comm) : 0,
                       .bytes = lseek(STDOUT_FILENO, 0, SEEK_END)},
                      one.name(),
                      one.record.description});
    if (!member) return true;
    check::Run run(team.comm, team.twin, seed, one.record.slow_rank);
    one.trial(run);
    return !run.failed();
  }

  std::array<Team, 3> teams_;  // In the order of Choices::Team.
  MPI_Comm everyone_ = MPI_COMM_NULL;
};

// MPICH 5.0.1's UCX module reads past the end of its worker address in MPI_Init, and
// AddressSanitizer aborts. Its OFI module does not, and ranks on one machine use neither for data.
void avoid_mpich_ucx_module() {
  std::array<char, MPI_MAX_LIBRARY_VERSION_STRING> version{};
  int length = 0;
  PMPI_Get_library_version(version.data(), &length);
  if (!std::string_view(version.data()).contains("ch4:ucx ofi")) return;
  setenv("MPIR_CVAR_CH4_NETMOD", "ofi", /*overwrite=*/1);
  setenv("FI_PROVIDER", "udp", /*overwrite=*/1);  // The TCP provider clears 17 MB in each rank.
  setenv("FI_UDP_IFACE", "lo", /*overwrite=*/1);
}

// Each rank prints to a file of its own, so that the runner can show what one case printed.
void redirect_output(const std::string& folder) {
  const std::string path = concat(folder, "/rank-", mpi::rank(MPI_COMM_WORLD), ".out");
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND, 0600);
  dup2(file, STDOUT_FILENO);
  dup2(file, STDERR_FILENO);
  close(file);
  std::setvbuf(stdout, nullptr, _IONBF, 0);
}

std::pair<std::string, std::string> await_order(const std::string& folder, int number) {
  const std::string path = concat(folder, "/orders/", number);
  check::pause_clock(true);
  while (access(path.c_str(), R_OK) != 0) std::this_thread::sleep_for(std::chrono::milliseconds(4));
  check::pause_clock(false);
  std::ifstream file(path);
  std::pair<std::string, std::string> order;
  std::getline(file >> order.first >> std::ws, order.second);
  return order;
}

auto load(const std::string& library) {
  void* handle = dlopen(library.c_str(), RTLD_NOW);
  if (handle == nullptr) {
    const std::string error = dlerror();
    const std::string symbol = error.substr(error.rfind(' ') + 1);
    const char* name = abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr);
    observer::stop("compile-error",
                   name == nullptr
                       ? error
                       : concat("There is no definition of ", name,
                                ".\nKeep the name and the parameters that task.hpp declares."));
  }
  void* make_trial = dlsym(handle, "cyclic_make_trial");
  if (make_trial == nullptr)
    observer::stop("compile-error", "check.cpp does not define make_trial.");
  observer::watch_code_at(make_trial);
  return reinterpret_cast<check::Trial (*)(check::Choices&)>(make_trial);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return EXIT_FAILURE;
  const std::string folder = argv[1];
  const int leniency = std::stoi(argv[2]);
  const bool debugging = std::getenv("CYCLIC_CHECK_DEBUGGING") != nullptr;
#ifdef __linux__
  if (debugging) prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);  // gdb is not this process's parent.
#endif
  avoid_mpich_ucx_module();
  MPI_Init(&argc, &argv);
  redirect_output(folder);
  const Host host;
  const std::string library = await_order(folder, 0).second;
  // Files that a graded answer writes must not land among the instructor's.
  if (std::getenv("CYCLIC_CHECK_GRADING") != nullptr && chdir(folder.c_str()) != 0)
    return EXIT_FAILURE;
  check::install_guards();
  if (!debugging) check::limit_processor_time(leniency, folder);
  const auto make_trial = load(library);
  const int ranks = mpi::size(MPI_COMM_WORLD);

  unsigned seed = 0;
  for (int number = 1;; ++number) {
    observer::record({{.kind = Kind::Idle}});
    const auto [verb, argument] = await_order(folder, number);
    if (verb == "finish") break;
    if (verb == "seed") seed = static_cast<unsigned>(std::stoul(argument));
    const check::CaseMaker maker(make_trial, ranks, seed);
    if (verb == "sweep") host.run(maker.sweep(std::stoul(argument)), seed);
    if (verb == "case") host.run({maker.named(argument)}, seed);
    if (verb == "simpler") host.run(maker.simpler_than(argument), seed);
  }
  check::expect_exit();
  MPI_Finalize();
}
