#include "cyclic/mpi/private_comm.hpp"

#include "cyclic/layout/error.hpp"
#include "cyclic/mpi/checked_mode.hpp"
#include "cyclic/mpi/comm.hpp"
#include "cyclic/mpi/mpi_error.hpp"

namespace cyclic::mpi {
namespace {

// [attribute]
struct Attachment {
  Comm twin;
  int last_tag = 2;
};

// MPI calls this when the caller frees the communicator.
int detach(MPI_Comm /*comm*/, int /*key*/, void* attachment, void* /*state*/) {
  delete static_cast<Attachment*>(attachment);
  return MPI_SUCCESS;
}

int make_key() {
  // The null copy function: a duplicate that the caller makes must not share the twin.
  int key = MPI_KEYVAL_INVALID;
  check_mpi(MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, detach, &key, nullptr));
  return key;
}

Attachment& attachment_of(MPI_Comm comm) {
  require_running();
  require(comm != MPI_COMM_NULL, "nothing can be exchanged on MPI_COMM_NULL");
  static const Owned<int, MPI_Comm_free_keyval> key(make_key());
  Attachment* attachment = nullptr;
  int found = 0;
  check_mpi(MPI_Comm_get_attr(comm, key.get(), static_cast<void*>(&attachment), &found));
  if (found != 0) return *attachment;

  int is_inter = 0;
  check_mpi(MPI_Comm_test_inter(comm, &is_inter));
  require(is_inter == 0, "nothing can be exchanged on an intercommunicator");
  require_same_mode(comm);
  attachment = new Attachment{detail::duplicate_for_library(comm)};
  check_mpi(MPI_Comm_set_attr(comm, key.get(), attachment));
  return *attachment;
}
// [/attribute]

}  // namespace

MPI_Comm private_comm(MPI_Comm comm) { return attachment_of(comm).twin.get(); }

int next_round_tag(MPI_Comm comm) {
  int& tag = attachment_of(comm).last_tag;
  tag = tag == 1 ? 2 : 1;
  return tag;
}

}  // namespace cyclic::mpi
