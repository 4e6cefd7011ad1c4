#pragma once

#include <vector>

#include "cyclic/dense/dist_matrix.hpp"
#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/exchange.hpp"

namespace cyclic {

/// Additions to elements that may live on any rank, saved up to travel together.
template <class T>
class UpdateQueue {
 public:
  /// Notes that `value` is to be added to the element `index`. Local, O(1).
  void add(GlobalIndex index, T value) { updates_.push_back({index, value}); }

  /// How many updates the caller has waiting.
  [[nodiscard]] Index size() const { return std::ssize(updates_); }

  // [apply]
  /// Adds every rank's updates to every copy of their elements, and empties the queue.
  ///
  /// Collective: one small reduction, one all-to-all of counts, and the updates themselves. They
  /// are added by rising rank and then in the order queued, so all copies round alike. If any rank
  /// has an index outside the matrix, every rank throws Error, and matrix and queues stay as they
  /// were; likewise if the ranks disagree on the layout. It does not compile where `T` is wider
  /// than the matrix's elements, as `double` is than `int` or `float`.
  template <Borrowed A>
    requires std::same_as<std::common_type_t<T, ScalarOf<A>>, ScalarOf<A>>
  void apply(A&& matrix) {
    const Layout& layout = matrix.layout();
    MPI_Comm comm = matrix.grid().private_comm();
    std::vector<std::vector<Update>> outgoing(matrix.grid().size());
    mpi::fail_together(comm, concat("updates to ", layout), [&] {
      for (const Update& update : updates_) {
        for (int copy = 0; copy < layout.copy_count(); ++copy) {
          outgoing[layout.owner(update.index, copy)].push_back(update);
        }
      }
    });
    auto local = matrix.local();
    for (const std::vector<Update>& from_one_rank : mpi::exchange(outgoing, comm)) {
      for (const Update& update : from_one_rank) {
        const LocalIndex at = layout.to_local(update.index);
        local(at.row, at.col) += update.value;
      }
    }
    updates_.clear();
  }
  // [/apply]

 private:
  struct Update {
    GlobalIndex index;
    T value;
  };

  std::vector<Update> updates_;
};

}  // namespace cyclic
