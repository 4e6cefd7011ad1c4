#pragma once

#include <mpi.h>

#include <cstdint>

#include "cyclic/layout/fingerprint.hpp"
#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/channels.hpp"

// How ranks that disagree on a layout find out, without a collective.
//
// Each rank numbers the collective calls on a grid, and hashes the number with the call's
// arguments. That signature accompanies all data: in a message's tag, or beside a shared-memory
// slot. A receiver refuses data with another signature than its own, so it never accepts data that
// was packed for other layouts, or left over from an earlier call. It then sends every rank an
// abort message, so that nobody waits for it any longer.
namespace cyclic::mpi::detail {

using cyclic::detail::Fingerprint;

// The state of the collective calls on one grid. All members but allocate() are local.
class CallMonitor {
 public:
  // `comm` is the grid's private communicator. It and `channels` must outlive this object.
  CallMonitor(MPI_Comm comm, const Channels& channels) : comm_(comm), channels_(&channels) {}

  // Every rank calls this once for each collective call, before it validates `arguments`.
  // Throws Error if an earlier call was aborted.
  void begin_call(Fingerprint arguments);

  // The signature of the current call.
  [[nodiscard]] Fingerprint get_signature() const { return signature_; }

  // Whether a call was aborted. Messages may then be unmatched, so no data can move any more.
  [[nodiscard]] bool is_aborted() const { return is_aborted_; }

  // Returns validate(). If that throws Error, it counts as a call, so that ranks whose arguments
  // were valid see a different signature and do not wait for this rank.
  template <class Validate>
  auto run_validation(Validate validate) {
    try {
      return validate();
    } catch (const Error& error) {
      begin_call(std::hash<std::string>{}(error.what()));
      throw;
    }
  }

  // Runs `work`, during which other ranks may wait for this one. If it throws on this rank alone,
  // this aborts the call and throws Error.
  template <class Work>
  void run_guarded(Work work) {
    try {
      work();
    } catch (const CollectiveError&) {
      throw;
    } catch (...) {
      abort_call();
    }
  }

  // As allocate_together(), and guarded where that is only local. Collective.
  template <class Allocate>
  void allocate(Index element_count, Index element_size, Allocate allocate_locally) {
    run_guarded([&] { allocate_together(comm_, element_count, element_size, allocate_locally); });
  }

 private:
  [[noreturn]] void abort_call();

  MPI_Comm comm_;
  const Channels* channels_;
  std::uint64_t call_count_ = 0;
  Fingerprint signature_ = 0;
  bool is_aborted_ = false;
};

}  // namespace cyclic::mpi::detail
