// ./lab peers, and the search for peers that crosscheck and bench share.
#include "lab/peers.hpp"

#include <fmt/format.h>

#include <sstream>

#include "cyclic/layout/error.hpp"
#include "lab/commands.hpp"
#include "lab/files.hpp"

namespace cyclic::lab {
namespace {

std::map<std::string, Peer> search() {
  if (std::getenv("CYCLIC_ALREADY_BUILT") == nullptr) {
    fmt::print(stderr, "Looking for peers...\n");
    const Captured run =
        capture({"sh", "-c", R"(. "$0" && with_lock "$@")", config().source / "cmake/lock.sh",
                 config().build / ".lock", config().cmake, "-DCYCLIC_PEERS=ON", config().build});
    require(run.status == 0, "CMake failed:\n", run.output);
  }

  const std::string packaged = "./lab peers installs it";
  std::map<std::string, Peer> all{
      {"elemental",
       {"Elemental",
        "it has no package; build release 0.88.0 for this MPI, and set Elemental_ROOT to where "
        "it is installed"}},
      {"combblas",
       {"CombBLAS",
        "on Debian, CYCLIC_TOOLCHAIN=system ./lab peers installs it; or build it for this MPI, "
        "and set CombBLAS_ROOT"}},
      {"boost", {"Boost.MPI", packaged}},
      {"petsc", {"PETSc", packaged}},
      {"scalapack", {"ScaLAPACK", packaged}},
      {"costa",
       {"COSTA", "only the benchmarks use it; ./lab peers installs it on the default toolchain"}}};
  for (auto& [name, peer] : all) {
    peer.detail = read_file(config().build / "peers" / name);
    if (peer.detail.empty()) peer.detail = "absent";
    peer.present = !peer.detail.starts_with("absent");
  }
  all["eigen"] = {"Eigen", "", true, "part of the toolchain"};
  return all;
}

}  // namespace

const std::map<std::string, Peer>& look_for_peers() {
  static const std::map<std::string, Peer> found = search();
  return found;
}

std::vector<std::string> peers_in(const std::string& stem) {
  std::vector<std::string> names;
  std::istringstream words(stem);
  for (std::string word; std::getline(words, word, '_');) {
    if (word == "with") continue;
    require(look_for_peers().contains(word), stem, " names '", word, "', which is not a peer");
    names.push_back(word);
  }
  return names;
}

void require_peers(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    const Peer& peer = look_for_peers().at(name);
    require(peer.present, peer.title, " is ", peer.detail, ": ", peer.remedy);
  }
}

int peers() {
  for (const auto& [name, peer] : look_for_peers()) {
    fmt::print("{:<10} {}{}\n", peer.title, peer.detail, peer.present ? "" : ": " + peer.remedy);
  }
  return EXIT_SUCCESS;
}

}  // namespace cyclic::lab
