#include "cyclic/mpi/recipe.hpp"

#include "cyclic/layout/error.hpp"
#include "cyclic/mpi/extent.hpp"
#include "cyclic/mpi/mpi_error.hpp"

namespace cyclic::mpi::detail {

Envelope envelope_of(MPI_Datatype type) {
  int combiner = MPI_UNDEFINED;
#if MPI_VERSION >= 4
  // The older call refuses a type that was made with large counts.
  MPI_Count integers = 0;
  MPI_Count addresses = 0;
  MPI_Count large_counts = 0;
  MPI_Count types = 0;
  check_mpi(MPI_Type_get_envelope_c(type, &integers, &addresses, &large_counts, &types, &combiner));
#else
  int integers = 0;
  int addresses = 0;
  const int large_counts = 0;
  int types = 0;
  check_mpi(MPI_Type_get_envelope(type, &integers, &addresses, &types, &combiner));
#endif
  return {combiner, integers, addresses, large_counts, types};
}

Recipe recipe_of(MPI_Datatype type) {
  const Envelope envelope = envelope_of(type);
  std::vector<int> integers(envelope.integers);
  std::vector<MPI_Aint> addresses(envelope.addresses);
  std::vector<MPI_Count> large_counts(envelope.large_counts);
  std::vector<MPI_Datatype> types(envelope.types);
#if MPI_VERSION >= 4
  check_mpi(MPI_Type_get_contents_c(type, envelope.integers, envelope.addresses,
                                    envelope.large_counts, envelope.types, integers.data(),
                                    addresses.data(), large_counts.data(), types.data()));
#else
  check_mpi(MPI_Type_get_contents(type, envelope.integers, envelope.addresses, envelope.types,
                                  integers.data(), addresses.data(), types.data()));
#endif

  // Addresses always come after the ints. Large counts come first, except in the two array types.
  Recipe recipe{envelope.combiner, {integers.begin(), integers.end()}, {}};
  recipe.numbers.insert(recipe.numbers.end(), addresses.begin(), addresses.end());
  int ints_before = 0;
  if (envelope.combiner == MPI_COMBINER_SUBARRAY) ints_before = 1;
  if (envelope.combiner == MPI_COMBINER_DARRAY) ints_before = 3;
  recipe.numbers.insert(recipe.numbers.begin() + ints_before, large_counts.begin(),
                        large_counts.end());
  // The derived ones among these handles are new, and ours to free.
  for (MPI_Datatype part : types) recipe.types.emplace_back(part);
  return recipe;
}

std::string name_of(MPI_Datatype type) {
  if (envelope_of(type).combiner != MPI_COMBINER_NAMED) return concat("Fortran*", size_of(type));
  std::string name(MPI_MAX_OBJECT_NAME, '\0');
  int length = 0;
  check_mpi(MPI_Type_get_name(type, name.data(), &length));
  name.resize(length);
  return name;
}

}  // namespace cyclic::mpi::detail
