// On two ranks: timing_optimised steps|packing|slots
#include <fmt/format.h>

#include <cstring>

#include "cyclic/dense/redistribute.hpp"
#include "cyclic/mpi/comm.hpp"
#include "from_scratch.hpp"
#include "launch/session.hpp"
#include "launch/timing.hpp"

#ifdef __linux__
#include <sys/prctl.h>
#endif

using namespace cyclic;

namespace {

using Work = std::function<void()>;
using Column = std::vector<double>;
using Timer = Column (*)(const DistMatrix<double>&, DistMatrix<double>&);

void on_small_pages(const Work& work) {
#ifdef __linux__
  prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
  work();
  prctl(PR_SET_THP_DISABLE, 0, 0, 0, 0);
#else
  work();
#endif
}

Column time_steps(const DistMatrix<double>& a, DistMatrix<double>& b) {
  MPI_Comm comm = a.grid().comm();
  const std::vector<double> local(a.local_size().elements(), 1.0);
  DistMatrix<double> original = b;
  const auto once = [&](Transport way) -> Work {
    return [&, way] { Redistribution(a, b, way).run(a, b); };
  };
  Redistribution kept(a, b, Transport::Alltoallv);
  return median_seconds(
      {[&] { from_scratch::redistribute(local, a.layout(), b.layout(), comm); },
       [&] { on_small_pages(once(Transport::Alltoallv)); }, once(Transport::Alltoallv),
       [&] { kept.run(a, b); }, once(Transport::Datatypes), once(Transport::Pipelined),
       once(Transport::SharedMemory),
       [&] { std::copy_n(original.local().data(), b.local_size().elements(), b.local().data()); }},
      0.1, comm);
}

// All that a rank sends to the other: by one memcpy for each run, and by the library's loops.
Column time_packing(const DistMatrix<double>& a, DistMatrix<double>& b) {
  const Plan plan = make_plan(a.layout(), b.layout(), a.grid().rank());
  std::vector<double> buffer(a.local_size().elements());
  const auto by_runs = [&](const Transfer& send) {
    double* next = buffer.data();
    for_each_run(send.cols, 0, send.cols.count, [&](Run cols) {
      for (Index col = cols.from; col < cols.from + cols.length; ++col) {
        const double* column = a.local().col(col).data();
        for_each_run(send.rows, 0, send.rows.count,
                     [&](Run rows) { next = std::copy_n(column + rows.from, rows.length, next); });
      }
    });
  };
  const auto by_library = [&](const Transfer& send) {
    pack(send, {.size = send.size()}, raw_source(a), reinterpret_cast<std::byte*>(buffer.data()));
  };
  return median_seconds({[&] { std::ranges::for_each(plan.sends, by_runs); },
                         [&] { std::ranges::for_each(plan.sends, by_library); }},
                        0.1, a.grid().comm());
}

std::string table(const Grid& grid, const std::vector<std::string>& names, Timer timer) {
  const auto blocks = [](Index side) { return Distribution{blocked(VC, side), STAR}; };
  std::vector<Column> columns;
  for (const auto& [from, to] : {std::pair<Distribution, Distribution>{{STAR, VC}, {VC, STAR}},
                                 {{VC, STAR}, {CIRC, CIRC}},
                                 {blocks(2), blocks(3)},
                                 {blocks(36), blocks(128)}}) {
    DistMatrix<double> target(grid, {4000, 4000}, to);
    columns.push_back(timer({grid, target.size(), from}, target));
  }
  std::string text =
      "Milliseconds for        [*,VC] to   [VC,*] to  row blocks  row blocks\n"
      "4000x4000 doubles          [VC,*]    one rank      2 to 3   36 to 128\n";
  for (std::size_t row = 0; row < names.size(); ++row) {
    text += fmt::format("{:<21}", names[row]);
    for (const Column& column : columns) text += fmt::format("{:12.1f}", 1e3 * column[row]);
    text += '\n';
  }
  return text;
}

enum class Receiver { Reads, Writes, Answers };

// The gigabytes a second at which rank 0 packs every other double into a slot.
double filling_speed(const mpi::Channel& channel, int rank, Receiver receiver) {
  constexpr int rounds = 2000;
  const Index count = channel.slot_bytes() / Index{sizeof(double)};
  const Overlap one = overlap({.end = 1}, {.end = 1});
  const Transfer transfer{0, overlap({.end = 2 * count}, {.end = 2 * count, .period = 2}), one};
  std::vector<std::byte> mine(2 * channel.slot_bytes());
  double seconds = 0;
  for (int round = 0; round < rounds; ++round) {
    if (rank == 0 || receiver == Receiver::Answers) {
      std::byte* slot = channel.empty_slot();
      const double start = MPI_Wtime();
      pack(transfer, {.size = {count, 1}}, {mine.data(), sizeof(double)}, slot);
      seconds += MPI_Wtime() - start;
      channel.send(slot);
    }
    if (rank == 1 || receiver == Receiver::Answers) {
      std::byte* slot = channel.full_slot();
      std::memcpy(mine.data(), slot, channel.slot_bytes());
      if (receiver == Receiver::Writes) std::memset(slot, 0, channel.slot_bytes());
      channel.release(slot);
    }
  }
  return 1e-9 * rounds * static_cast<double>(channel.slot_bytes()) / seconds;
}

std::string slot_table(const Grid& grid) {
  const std::optional<mpi::Channel> channel = grid.channels().with(1 - grid.rank());
  if (!channel) return "These two ranks have no channel.\n";
  std::string text = "GB/s of packing into a slot, when the other rank\n";
  for (const auto& [receiver, name] :
       {std::pair{Receiver::Reads, "only reads it"},
        {Receiver::Writes, "reads it, then writes to it"},
        {Receiver::Answers, "sends as well, so slots are swapped"}}) {
    text += fmt::format("  {:<38}{:8.1f}\n", name, filling_speed(*channel, grid.rank(), receiver));
  }
  return text;
}

std::string chosen_table(const Grid& grid, const std::string& which) {
  if (which == "slots") return slot_table(grid);
  if (which == "packing")
    return table(grid, {"a copy for each run", "the library's loops"}, time_packing);
  if (which != "steps") return "";
  return table(grid,
               {"0 index lists", "1 a plan", "2 huge pages", "3 buffers kept", "  (datatypes)",
                "4 tiles", "5 shared memory", "memcpy of the result"},
               time_steps);
}

}  // namespace

int main(int argc, char** argv) {
  const Session session(argc, argv);
  const Grid grid;
  const std::string text = grid.size() == 2 && argc == 2 ? chosen_table(grid, argv[1]) : "";
  if (grid.rank() == 0) {
    if (text.empty())
      fmt::print(stderr, "usage: mpiexec -n 2 timing_optimised steps|packing|slots\n");
    fmt::print("{}", text);
  }
  return text.empty() ? 1 : 0;
}
