#include "cyclic/mpi/call_monitor.hpp"

#include <utility>

#include "cyclic/mpi/comm.hpp"
#include "cyclic/mpi/signed_messages.hpp"

namespace cyclic::mpi::detail {

void CallMonitor::begin_call(Fingerprint arguments) {
  require(!is_aborted_, "this grid cannot be used: an earlier collective call on it was aborted");
  signature_ = cyclic::detail::hash_values(++call_count_, arguments);
  channels_->publish_call(call_count_, signature_);
}

void CallMonitor::abort_call() {
  const std::string error_message = describe_current_exception(rank(comm_));
  if (!std::exchange(is_aborted_, true)) send_abort_messages(comm_);
  throw Error(error_message);
}

}  // namespace cyclic::mpi::detail
