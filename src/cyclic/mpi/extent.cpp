#include "cyclic/mpi/extent.hpp"

#include "cyclic/mpi/mpi_error.hpp"

namespace cyclic::mpi {

Index size_of(MPI_Datatype type) {
  MPI_Count size = 0;
  check_mpi(MPI_Type_size_x(type, &size));
  return size;
}

Index extent_of(MPI_Datatype type) {
  MPI_Count lower_bound = 0;
  MPI_Count extent = 0;
  check_mpi(MPI_Type_get_extent_x(type, &lower_bound, &extent));
  return extent;
}

// [bounds-of]
TypeBounds bounds_of(MPI_Datatype type) {
  MPI_Count lower_bound = 0;
  MPI_Count extent = 0;
  MPI_Count true_lower_bound = 0;
  MPI_Count true_extent = 0;
  check_mpi(MPI_Type_get_extent_x(type, &lower_bound, &extent));
  check_mpi(MPI_Type_get_true_extent_x(type, &true_lower_bound, &true_extent));
  return {size_of(type), lower_bound, extent, true_lower_bound, true_extent};
}
// [/bounds-of]

ByteRange span_of(Index count, MPI_Datatype type) { return bounds_of(type).span(count); }

}  // namespace cyclic::mpi
