#include "cyclic/dense/run_datatypes.hpp"

#include "cyclic/mpi/comm.hpp"
#include "cyclic/mpi/large_count.hpp"
#include "cyclic/mpi/mpi_error.hpp"
#include "cyclic/mpi/wait.hpp"

namespace cyclic {
namespace {

using mpi::Datatype;

Datatype with_extent(MPI_Datatype type, Index extent) {
  MPI_Datatype made = MPI_DATATYPE_NULL;
  check_mpi(MPI_Type_create_resized(type, 0, extent, &made));
  return Datatype(made);
}

// Arguments for MPI_Type_create_struct, whose counts may have 64 bits.
class Members {
 public:
  void add(Index count, MPI_Datatype type, Index offset) {
    if (count == 0) return;
    const mpi::IntCount& folded = alive_.emplace_back(count, type);
    counts_.push_back(folded.count());
    types_.push_back(folded.type());
    offsets_.push_back(offset);
  }

  // `repeats` blocks of `count` items each, which start `stride` bytes apart.
  void add_repeats(Index repeats, Index stride, Index count, MPI_Datatype type, Index offset) {
    if (repeats == 1) {
      add(count, type, offset);
      return;
    }
    blocks_.push_back(with_extent(mpi::contiguous_type(count, type).get(), stride));
    add(repeats, blocks_.back().get(), offset);
  }

  [[nodiscard]] Datatype joined() const {
    MPI_Datatype made = MPI_DATATYPE_NULL;
    check_mpi(MPI_Type_create_struct(static_cast<int>(counts_.size()), counts_.data(),
                                     offsets_.data(), types_.data(), &made));
    return Datatype(made);
  }

 private:
  std::vector<mpi::IntCount> alive_;
  std::vector<Datatype> blocks_;
  std::vector<int> counts_;
  std::vector<MPI_Aint> offsets_;
  std::vector<MPI_Datatype> types_;
};

// [axis-type]
// The shared indices of one axis, if each is an `item` and neighbours lie `gap` bytes apart.
Datatype axis_type(const Overlap& shared, End end, MPI_Datatype item, Index gap) {
  const Datatype spaced = with_extent(item, gap);
  const auto add_runs = [&](Members& members, Index first, Index last) {
    for_each_repeated_run(shared, first, last, [&](const Run& run) {
      members.add_repeats(run.repeats, run.*end.stride * gap, run.length, spaced.get(),
                          run.*end.start * gap);
    });
  };
  Members runs;
  add_runs(runs, 0, shared.per_period);
  const Datatype period = with_extent(runs.joined().get(), shared.*end.step * gap);

  const Index whole_periods = shared.count / shared.per_period;
  Members all;
  all.add(whole_periods, period.get(), 0);
  add_runs(all, whole_periods * shared.per_period, shared.count);
  return all.joined();
}
// [/axis-type]

// MPI's strided copies are quicker for whole words than for groups of bytes.
Datatype element_type(Index size) {
  if (size % 8 == 0) return mpi::contiguous_type(size / 8, MPI_UINT64_T);
  if (size % 4 == 0) return mpi::contiguous_type(size / 4, MPI_UINT32_T);
  return mpi::contiguous_type(size, MPI_BYTE);
}

template <class Byte>
std::vector<Datatype> types_of(const std::vector<Transfer>& transfers, End end,
                               RawMatrix<Byte> matrix) {
  const Index size = matrix.element_size;
  const Datatype element = element_type(size);
  std::vector<Datatype> types;
  for (const Transfer& transfer : transfers) {
    const Datatype column = axis_type(transfer.rows, end, element.get(), matrix.row_stride * size);
    types.push_back(axis_type(transfer.cols, end, column.get(), matrix.col_stride * size));
    MPI_Datatype block = types.back().get();
    check_mpi(MPI_Type_commit(&block));
  }
  return types;
}

// One item of its transfer's type for each peer, and nothing for the other ranks.
struct Items {
  Items(const std::vector<Transfer>& transfers, const std::vector<Datatype>& their_types, int ranks)
      : counts(ranks), types(ranks, MPI_BYTE) {
    for (std::size_t k = 0; k < transfers.size(); ++k) {
      counts[transfers[k].peer] = 1;
      types[transfers[k].peer] = their_types[k].get();
    }
  }

  std::vector<int> counts;
  std::vector<MPI_Datatype> types;
};

}  // namespace

void run_datatypes(const Plan& plan, RawSource source, RawTarget target, MPI_Comm comm,
                   TransferTypes& types) {
  const std::array storage{source.element_size, source.row_stride, source.col_stride,
                           target.row_stride, target.col_stride};
  if (storage != types.made_for) {
    types = {storage, types_of(plan.sends, sending_end, source),
             types_of(plan.receives, receiving_end, target)};
  }
  // An empty view may point at the other matrix, and Open MPI takes equal pointers for "in place".
  const std::byte* from = plan.sends.empty() ? nullptr : source.data;
  std::byte* to = plan.receives.empty() ? nullptr : target.data;
  // [alltoallw]
  const Items out(plan.sends, types.sends, mpi::size(comm));
  const Items in(plan.receives, types.receives, mpi::size(comm));
  // These displacements are ints, in bytes. The offsets are in the types, where they have 64 bits.
  const std::vector<int> zeros(mpi::size(comm));
  MPI_Request request = MPI_REQUEST_NULL;
  check_mpi(MPI_Ialltoallw(from, out.counts.data(), zeros.data(), out.types.data(), to,
                           in.counts.data(), zeros.data(), in.types.data(), comm, &request));
  if (plan.kept) copy_directly(*plan.kept, {.size = plan.kept->size()}, source, target);
  mpi::wait(request);
  // [/alltoallw]
}

}  // namespace cyclic
