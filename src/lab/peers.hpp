#pragma once

#include <map>
#include <string>
#include <vector>

// The production libraries that Cyclic is compared with, known by the names of cmake/Peers.cmake.
namespace cyclic::lab {

/// What the search made of one peer.
struct Peer {
  std::string title;     ///< As its makers spell it.
  std::string remedy;    ///< How to get it.
  bool present = false;  ///< Whether it is installed, and built for our MPI.
  std::string detail;    ///< Its library's file, or `absent` and any reason.
};

/// Configures the build with the peers, so that one installed since the last time is found, and
/// returns them all by name. Searches once in a run. Throws Error if CMake fails.
const std::map<std::string, Peer>& look_for_peers();

/// The names in a file's stem, such as `with_petsc_elemental`.
std::vector<std::string> peers_in(const std::string& stem);

/// Throws an Error that gives the remedy unless all these peers are present.
void require_peers(const std::vector<std::string>& names);

}  // namespace cyclic::lab
