// Redistributions against memcpy of the largest local result, which none can beat by much.
#include <algorithm>
#include <cstring>

#include "bench/support/dense.hpp"
#include "cyclic/dense/row_major_view.hpp"

using namespace cyclic;
using namespace cyclic::bench;

namespace {

template <Distributed Source>
void compare(Bench& bench, const std::string& operation, const std::string& what,
             const Source& source, const Distribution& to) {
  using T = ScalarOf<Source>;
  DistMatrix<T> target(source.grid(), source.size(), to);
  // The slowest rank counts, which is the one with the largest result. Some processors copy slowly
  // between addresses that differ by a little more than a multiple of 4 KiB, so these do not.
  const Index bytes = target.local_size().elements() * sizeof(T);
  const Index apart = ceil_div(bytes, 4096) * 4096 + 2048;
  PackBuffer memory;  // On the same kind of pages as a matrix.
  std::byte* plain = memory.reserve(apart + bytes);
  std::memset(plain, 1, bytes);
  const Way floor{"memcpy", [=] { std::memcpy(plain + apart, plain, bytes); },
                  [=] { return std::memcmp(plain + apart, plain, bytes) == 0; }};
  hold_move(bench,
            {operation,
             case_name<T>(source.grid(), source.size(), what),
             "",
             our_ways(source, target, Ways::All),
             {floor}},
            source.size(), 0.1);
}

template <class T = double>
void move(Bench& bench, const Grid& grid, Size size, const Distribution& from,
          const Distribution& to) {
  const std::string what = from.pair() == to.pair()
                               ? concat("blocks ", from.rows.block, " to ", to.rows.block)
                               : concat(from, " to ", to);
  compare(bench, "redistribute", what, numbered<T>(grid, size, from), to);
}

void transpose(Bench& bench, const Grid& grid, Size size) {
  DistMatrix<double> source(grid, {size.cols, size.rows});
  fill(source, [](Index i, Index j) { return entry<double>(j, i); });
  compare(bench, "transpose", "[MC,MR]", transposed_view(source), {MC, MR});
}

}  // namespace

int main(int argc, char** argv) {
  Bench bench(argc, argv);
  const Grid tall(MPI_COMM_WORLD, {bench.ranks(), 1});
  const Index n = bench.quick() ? 1000 : 4000;
  const Size size{n, n};
  // On two ranks, every element-cyclic layout is one of these four.
  const Distribution rows{VC, STAR};
  const Distribution cols{STAR, VC};
  const Distribution everywhere{STAR, STAR};
  const Distribution root{CIRC, CIRC};
  for (const Distribution& from : {rows, cols, root}) {
    for (const Distribution& to : {rows, cols, everywhere, root}) {
      if (from != to) move(bench, tall, size, from, to);
    }
  }
  for (const auto& [from, to] : {std::pair{1, 256}, {2, 3}, {8, 32}, {36, 128}, {256, 64}}) {
    move(bench, tall, size, blocks(from), blocks(to));
  }
  transpose(bench, tall, size);
  if (bench.quick()) return bench.status();

  const Size ragged{4001, 3999};
  for (const auto& [from, to] : {std::pair{cols, rows}, {root, rows}, {blocks(36), blocks(128)}}) {
    move<float>(bench, tall, ragged, from, to);
    move<double>(bench, tall, ragged, from, to);
    move<std::complex<double>>(bench, tall, ragged, from, to);
  }
  return bench.status();
}
