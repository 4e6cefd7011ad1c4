#include "cyclic/mpi/datatype.hpp"

#include "cyclic/mpi/large_count.hpp"
#include "cyclic/mpi/mpi_error.hpp"
#include "cyclic/mpi/recipe.hpp"

namespace cyclic::mpi {

bool is_built_in(MPI_Datatype type) {
  if (type == MPI_DATATYPE_NULL) return true;
  const int combiner = detail::envelope_of(type).combiner;
  return combiner == MPI_COMBINER_NAMED || combiner == MPI_COMBINER_F90_REAL ||
         combiner == MPI_COMBINER_F90_COMPLEX || combiner == MPI_COMBINER_F90_INTEGER;
}

Datatype commit(MPI_Datatype type) {
  check_mpi(MPI_Type_commit(&type));
  return Datatype(type);
}

Datatype resized_type(MPI_Datatype type, Index lower_bound, Index extent) {
  MPI_Datatype made = MPI_DATATYPE_NULL;
  check_mpi(MPI_Type_create_resized(type, lower_bound, extent, &made));
  return commit(made);
}

int detail::free_unless_built_in(MPI_Datatype* type) {
  return is_built_in(*type) ? MPI_SUCCESS : MPI_Type_free(type);
}

Datatype detail::block_of_bytes(std::size_t size) {
  require_running();
  return contiguous_type(static_cast<Index>(size), MPI_BYTE);
}

}  // namespace cyclic::mpi
