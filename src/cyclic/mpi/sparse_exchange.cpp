#include "cyclic/mpi/sparse_exchange.hpp"

#include <algorithm>
#include <exception>

#include "cyclic/layout/error.hpp"
#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/comm.hpp"
#include "cyclic/mpi/mpi_error.hpp"
#include "cyclic/mpi/private_comm.hpp"

namespace cyclic::mpi::detail {
namespace {

// One call's messages. A rank sets `may_fail` if it has a bad destination, or a list so long that
// its receiver may lack the memory. The collective that ends the search for senders carries that
// flag to every rank at no extra cost.
struct Round {
  std::span<const Parcel> parcels;
  bool may_fail;
  const MakeRoom* make_room;
  MPI_Comm comm;
  int tag;
  Messages messages{comm, tag};
  std::exception_ptr allocation_error;

  // Starts to receive one message, if any is waiting.
  bool take_one() {
    int found = 0;
    MPI_Status status{};
    check_mpi(MPI_Iprobe(MPI_ANY_SOURCE, tag, comm, &found, &status));
    if (found == 0) return false;
    const Index bytes = count_of(status, MPI_BYTE);
    try {
      messages.receive((*make_room)(status.MPI_SOURCE, bytes), bytes, MPI_BYTE, status.MPI_SOURCE);
    } catch (const std::bad_alloc&) {
      allocation_error = std::current_exception();
      discard_message(status, comm);
    }
    return true;
  }
};

bool all_done(std::span<MPI_Request> requests) {
  int done = 1;
  if (!requests.empty()) {
    check_mpi(MPI_Testall(static_cast<int>(requests.size()), requests.data(), &done,
                          MPI_STATUSES_IGNORE));
  }
  return done != 0;
}

// [nbx]
// Returns whether any rank has set `may_fail`.
bool by_nbx(Round& round) {
  std::vector<MPI_Request> sends;
  for (const auto& [to, bytes] : round.parcels) {
    const IntCount items(std::ssize(bytes), MPI_BYTE);
    check_mpi(MPI_Issend(bytes.data(), items.count(), items.type(), to, round.tag, round.comm,
                         &sends.emplace_back()));
  }
  const auto receive_until_done = [&](std::span<MPI_Request> requests) {
    poll_until([&] {
      while (round.take_one()) continue;
      return all_done(requests);
    });
  };
  receive_until_done(sends);
  // No rank has the result of an all-reduce before all have entered it, so it serves as a barrier.
  int flag_count = round.may_fail ? 1 : 0;
  MPI_Request barrier = MPI_REQUEST_NULL;
  check_mpi(MPI_Iallreduce(MPI_IN_PLACE, &flag_count, 1, MPI_INT, MPI_SUM, round.comm, &barrier));
  receive_until_done({&barrier, 1});
  return flag_count > 0;
}
// [/nbx]

// Returns whether any rank has set `may_fail`.
bool by_reduce_scatter(Round& round) {
  // A flag outweighs the at most p messages that a rank can get, and turns the sum negative.
  const int ranks = size(round.comm);
  std::vector<Index> marks(ranks, round.may_fail ? -Index{ranks} - 1 : 0);
  for (const Parcel& parcel : round.parcels) marks[parcel.to] += 1;
  Index senders = 0;
  MPI_Request counted = MPI_REQUEST_NULL;
  check_mpi(MPI_Ireduce_scatter_block(marks.data(), &senders, 1, MPI_INT64_T, MPI_SUM, round.comm,
                                      &counted));
  wait(counted);
  const bool may_fail = senders < 0;
  senders = mod(senders, Index{ranks} + 1);

  for (const auto& [to, bytes] : round.parcels) {
    round.messages.send(bytes.data(), std::ssize(bytes), MPI_BYTE, to);
  }
  poll_until([&] {
    while (senders > 0 && round.take_one()) --senders;
    return senders == 0;
  });
  return may_fail;
}

}  // namespace

void deliver_parcels(std::span<const Parcel> parcels, const MakeRoom& make_room, Index value_size,
                     Discovery discovery, MPI_Comm comm) {
  MPI_Comm twin = private_comm(comm);
  const bool nbx = discovery == Discovery::Nbx;
  if (checked()) {
    require_same(concat(value_size, "-byte values by ", nbx ? "NBX" : "reduce-scatter"), twin);
  }
  const int ranks = size(twin);
  const auto misaddressed = std::ranges::find_if(
      parcels, [ranks](const Parcel& parcel) { return parcel.to < 0 || parcel.to >= ranks; });
  const bool is_misaddressed = misaddressed != parcels.end();
  const bool has_long_list = std::ranges::any_of(parcels, [ranks](const Parcel& parcel) {
    return std::ssize(parcel.bytes) >= large_allocation_bytes / ranks;
  });

  // A rank with a bad destination still takes part, but sends nothing.
  Round round{is_misaddressed ? parcels.first(0) : parcels, is_misaddressed || has_long_list,
              &make_room, twin, next_round_tag(comm)};
  const bool may_fail = nbx ? by_nbx(round) : by_reduce_scatter(round);
  round.messages.finish();
  const auto throw_local_error = [&] {
    if (round.allocation_error) std::rethrow_exception(round.allocation_error);
    if (!is_misaddressed) return;
    throw Error(concat("rank ", rank(twin), " sends to rank ", misaddressed->to,
                       ", but the ranks are 0 to ", ranks - 1));
  };
  may_fail ? fail_together(twin, throw_local_error) : throw_local_error();
}

}  // namespace cyclic::mpi::detail
