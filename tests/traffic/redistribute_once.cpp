// One redistribution of doubles, and no other message:
// redistribute-once GRID_ROWS GRID_COLS ROWS COLS FROM TO TRANSPORT
#include <string>
#include <vector>

#include "cyclic/dense/redistribute.hpp"
#include "cyclic/mpi/agree.hpp"
#include "launch/session.hpp"

using namespace cyclic;

int main(int argc, char** argv) {
  const Session session(argc, argv);
  mpi::set_checked(false);
  const std::vector<std::string> words(argv + 1, argv + argc);
  const Grid grid(MPI_COMM_WORLD, {std::stoi(words.at(0)), std::stoi(words.at(1))});
  const Size size{std::stoll(words.at(2)), std::stoll(words.at(3))};
  const DistPair from = parse_pair(words.at(4));
  const DistPair to = parse_pair(words.at(5));
  const DistMatrix<double> source(grid, size, {from.rows, from.cols});
  DistMatrix<double> target(grid, size, {to.rows, to.cols});
  for (const Transport way : {Transport::SharedMemory, Transport::Pipelined, Transport::Alltoallv,
                              Transport::Datatypes}) {
    if (concat(way) == words.at(6)) Redistribution(source, target, way).run(source, target);
  }
}
