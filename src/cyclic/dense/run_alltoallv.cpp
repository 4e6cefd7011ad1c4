#include "cyclic/dense/run_alltoallv.hpp"

#include <vector>

#include "cyclic/mpi/comm.hpp"
#include "cyclic/mpi/large.hpp"

namespace cyclic {
namespace {

// Where each peer's packed block lies in a buffer, in bytes.
struct Blocks {
  Blocks(const std::vector<Transfer>& transfers, Index element_size, int ranks)
      : counts(ranks), starts(ranks) {
    for (const Transfer& transfer : transfers) {
      starts[transfer.peer] = total;
      counts[transfer.peer] = transfer.size().elements() * element_size;
      total += counts[transfer.peer];
    }
  }

  std::vector<Index> counts, starts;
  Index total = 0;
};

}  // namespace

// [alltoallv]
void run_alltoallv(const Plan& plan, RawSource source, RawTarget target, MPI_Comm comm,
                   PackBuffer& memory) {
  const Blocks out(plan.sends, source.element_size, mpi::size(comm));
  const Blocks in(plan.receives, source.element_size, mpi::size(comm));
  std::byte* outgoing = memory.reserve(out.total + in.total);
  std::byte* incoming = outgoing + out.total;

  for (const Transfer& send : plan.sends) {
    pack(send, {.size = send.size()}, source, outgoing + out.starts[send.peer]);
  }
  mpi::all_to_all_v(outgoing, {out.counts, out.starts}, incoming, {in.counts, in.starts}, MPI_BYTE,
                    comm);
  for (const Transfer& receive : plan.receives) {
    unpack(receive, {.size = receive.size()}, incoming + in.starts[receive.peer], target);
  }
  if (plan.kept) copy_directly(*plan.kept, {.size = plan.kept->size()}, source, target);
}
// [/alltoallv]

Index get_alltoallv_buffer_size(const Plan& plan, Index element_size) {
  Index element_count = 0;
  for (const Transfer& send : plan.sends) element_count += send.size().elements();
  for (const Transfer& receive : plan.receives) element_count += receive.size().elements();
  return element_count * element_size;
}

}  // namespace cyclic
