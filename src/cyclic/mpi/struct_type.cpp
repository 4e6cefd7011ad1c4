#include "cyclic/mpi/struct_type.hpp"

#include <vector>

#include "cyclic/mpi/large_count.hpp"
#include "cyclic/mpi/mpi_error.hpp"

namespace cyclic::mpi {

Datatype struct_type(std::span<const Field> fields, Index extent) {
  std::vector<IntCount> members;
  std::vector<int> counts;
  std::vector<MPI_Aint> offsets;
  std::vector<MPI_Datatype> types;
  for (const Field& field : fields) {
    const IntCount& member = members.emplace_back(field.count, field.type);
    if (field.count == 0) continue;
    counts.push_back(member.count());
    offsets.push_back(field.offset);
    types.push_back(member.type());
  }
  if (types.empty()) return resized_type(contiguous_type(0, MPI_BYTE).get(), 0, extent);
  MPI_Datatype made = MPI_DATATYPE_NULL;
  check_mpi(MPI_Type_create_struct(static_cast<int>(types.size()), counts.data(), offsets.data(),
                                   types.data(), &made));
  return resized_type(Datatype(made).get(), 0, extent);
}

}  // namespace cyclic::mpi
