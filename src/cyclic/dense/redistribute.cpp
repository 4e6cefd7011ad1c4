#include "cyclic/dense/redistribute.hpp"

#include <functional>
#include <utility>

#include "cyclic/dense/run_alltoallv.hpp"
#include "cyclic/dense/run_pipelined.hpp"
#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/comm.hpp"
#include "cyclic/mpi/signed_messages.hpp"

namespace cyclic {
namespace {

template <class Byte>
const std::byte* end_of(RawMatrix<Byte> matrix, Size size) {
  return matrix.at(size.rows - 1, size.cols - 1) + matrix.element_size;
}

bool may_overlap(RawSource source, Size source_size, RawTarget target, Size target_size) {
  if (source_size.elements() == 0 || target_size.elements() == 0) return false;
  const std::less<> before;
  return before(source.data, end_of(target, target_size)) &&
         before(target.data, end_of(source, source_size));
}

RawSource copy_of(RawSource source, Size size, PackBuffer& memory) {
  const Holding rows{.end = size.rows};
  const Holding cols{.end = size.cols};
  std::byte* copy = memory.reserve(size.elements() * source.element_size);
  pack({.rows = overlap(rows, rows), .cols = overlap(cols, cols)}, {.size = size}, source, copy);
  return {copy, source.element_size, 1, size.rows};
}

bool on_same_ranks(const Placement& first, const Placement& second) {
  return mpi::same_ranks(first.grid().private_comm(), second.grid().private_comm());
}

template <class... Details>
void require_agreed(const Placement& from, const Placement& to, const Details&... details) {
  if (!mpi::checked()) return;
  mpi::require_same(concat(from.layout(), " to become ", to.layout(), details...),
                    from.grid().private_comm());
}

Plan make_local_plan(const Placement& from, const Placement& to) {
  require(on_same_ranks(from, to),
          "cannot redistribute between grids that were made on different ranks, or on the same "
          "ranks in another order");
  return make_plan(from.layout(), to.layout(), from.grid().rank());
}

// MPI's collectives have no tag, so an empty message to each peer carries the signature ahead.
void exchange_signatures(const Plan& plan, MPI_Comm comm, detail::Fingerprint signature) {
  mpi::detail::SignedMessages messages(comm, signature);
  for (const Transfer& receive : plan.receives)
    messages.receive(nullptr, 0, MPI_BYTE, receive.peer);
  for (const Transfer& send : plan.sends) messages.send(nullptr, 0, MPI_BYTE, send.peer);
  messages.finish();
}

}  // namespace

std::ostream& operator<<(std::ostream& out, Transport transport) {
  if (transport == Transport::SharedMemory) return out << "shared-memory";
  if (transport == Transport::Pipelined) return out << "pipelined";
  return out << (transport == Transport::Alltoallv ? "alltoallv" : "datatypes");
}

Layout agreed_layout(const Grid& grid, Size size, const Distribution& distribution) {
  if (mpi::checked()) mpi::require_same(concat(size, ' ', distribution), grid.private_comm());
  return grid.get_monitor().run_validation([&] {
    Layout layout(grid.shape(), size, distribution);
    require_dense_size(size);
    return layout;
  });
}

Redistribution::Redistribution(const Placement& from, const Placement& to, Transport transport)
    : Redistribution(from, to, transport, Unplanned{}) {
  require_agreed(from, to, ", ", transport);
  plan_ = make_local_plan(from, to);
}

Redistribution::Redistribution(Placement from, Placement to, Transport transport,
                               Unplanned /*unused*/)
    : from_(std::move(from)),
      to_(std::move(to)),
      transport_(transport),
      fingerprint_(detail::hash_values(detail::hash_layout(from_.layout()),
                                       detail::hash_layout(to_.layout()), transport)) {}

void Redistribution::begin_run(const Placement& from, const Placement& to,
                               Index element_size) const {
  const bool same_layouts = from.layout() == from_.layout() && to.layout() == to_.layout();
  const bool same_ranks = on_same_ranks(from, from_) && on_same_ranks(to, to_);
  require_agreed(from_, to_, ", ", transport_, ", with elements of ", element_size, " bytes",
                 same_layouts && same_ranks ? "" : " in matrices that do not fit this plan");
  from_.grid().get_monitor().begin_call(
      same_layouts && same_ranks ? detail::hash_values(fingerprint_, element_size) : 0);
  require(same_layouts, "the plan turns ", from_.layout(), " into ", to_.layout(),
          ", but was given ", from.layout(), " and ", to.layout());
  require(same_ranks, "the plan was made for other ranks, or for the same ranks in another order");
}

void Redistribution::run_bytes(RawSource source, RawTarget target) {
  from_.grid().get_monitor().run_guarded([&] { run_transport(source, target); });
}

void Redistribution::run_transport(RawSource source, RawTarget target) {
  // Two views of one matrix: read from a copy, so that no element is overwritten before it leaves.
  if (may_overlap(source, from_.local_size(), target, to_.local_size())) {
    source = copy_of(source, from_.local_size(), saved_source_);
  }
  const Grid& grid = from_.grid();
  MPI_Comm comm = grid.private_comm();
  const Index element_size = source.element_size;
  const detail::Fingerprint signature =
      detail::hash_values(grid.get_monitor().get_signature(), fingerprint_, element_size);
  switch (transport_) {
    case Transport::SharedMemory:
      run_pipelined(plan_, source, target, comm, packed_, grid.channels(), signature);
      break;
    case Transport::Pipelined:
      run_pipelined(plan_, source, target, comm, packed_, {}, signature);
      break;
    case Transport::Alltoallv:
      exchange_signatures(plan_, comm, signature);
      if (element_size > reserved_element_size_) {
        grid.get_monitor().allocate(from_.size().elements(), element_size, [&] {
          packed_.reserve(get_alltoallv_buffer_size(plan_, element_size));
        });
        reserved_element_size_ = element_size;
      }
      run_alltoallv(plan_, source, target, comm, packed_);
      break;
    case Transport::Datatypes:
      exchange_signatures(plan_, comm, signature);
      run_datatypes(plan_, source, target, comm, types_);
      break;
  }
}

void redistribute_bytes(const Placement& from, RawSource source, const Placement& to,
                        RawTarget target) {
  require_agreed(from, to, " with elements of ", source.element_size, " bytes");
  Redistribution redistribution(from, to, Transport::SharedMemory, Redistribution::Unplanned{});
  // The same signature as in run(), so that one rank may keep a plan where another does not.
  from.grid().get_monitor().begin_call(
      detail::hash_values(redistribution.fingerprint_, source.element_size));
  redistribution.plan_ = make_local_plan(from, to);
  redistribution.run_bytes(source, target);
}

}  // namespace cyclic
