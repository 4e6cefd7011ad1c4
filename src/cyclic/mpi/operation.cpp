#include "cyclic/mpi/operation.hpp"

#include "cyclic/mpi/mpi_error.hpp"

namespace cyclic::mpi {

Operation make_operation(MPI_User_function* callback, bool commutative) {
  require_running();
  MPI_Op made = MPI_OP_NULL;
  check_mpi(MPI_Op_create(callback, commutative ? 1 : 0, &made));
  return Operation(made);
}

detail::ItemBytes detail::item_bytes(MPI_Datatype type) {
  ItemBytes bytes;
  MPI_Aint lower_bound = 0;
  check_mpi(MPI_Type_get_extent(type, &lower_bound, &bytes.step));
  check_mpi(MPI_Type_get_true_extent(type, &bytes.first, &bytes.length));
  return bytes;
}

}  // namespace cyclic::mpi
