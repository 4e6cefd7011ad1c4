// Prints the tables of one of the site's explorers as JSON. It needs no mpiexec.
#include <fmt/format.h>

#include <cstdlib>

#include "draw/picture.hpp"
#include "explorer_tables/tables.hpp"
#include "launch/session.hpp"

using namespace cyclic;
using namespace cyclic::explorers;

int main(int argc, char** argv) {
  const std::map<std::string, Json (*)()> explorers{{"layout", layout_tables},
                                                    {"redistribution", redistribution_tables},
                                                    {"datatype", datatype_tables},
                                                    {"slabs", slab_tables}};
  if (argc != 2 || !explorers.contains(argv[1])) {
    fmt::print(stderr, "usage: explorer-tables layout|redistribution|datatype|slabs\n");
    return EXIT_FAILURE;
  }
  const Session session(argc, argv);
  Json tables = explorers.at(argv[1])();
  for (int rank = 0; rank < most_ranks; ++rank) {
    tables["colours"].push_back(fmt::format("#{:06x}", draw::rank_colour(rank)));
  }
  fmt::print("{}\n", tables.dump());
}
