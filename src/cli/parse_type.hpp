#pragma once

#include <string_view>

#include "cyclic/mpi/datatype.hpp"

namespace cyclic::cli {

/// Makes the datatype that `text` spells, such as `resized(vector(4, 1, 3, double), 0, 8)`.
/// docs/reference/cyclic-program.md has the notation. Local. Throws an Error that says what was
/// expected and where, so MPI never sees a bad argument.
mpi::Datatype parse_type(std::string_view text);

}  // namespace cyclic::cli
