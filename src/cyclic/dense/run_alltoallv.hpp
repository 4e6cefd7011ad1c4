#pragma once

#include <mpi.h>

#include "cyclic/dense/block_copy.hpp"

namespace cyclic {

/// Carries out a plan in three steps: pack everything, one `MPI_Alltoallv`, unpack everything.
///
/// Collective over `comm`, each rank with its own plan. A transfer is one message. `memory` grows
/// to hold all that the caller sends and receives.
void run_alltoallv(const Plan& plan, RawSource source, RawTarget target, MPI_Comm comm,
                   PackBuffer& memory);

/// The bytes that run_alltoallv() needs in `memory`. Local, O(transfers).
Index get_alltoallv_buffer_size(const Plan& plan, Index element_size);

}  // namespace cyclic
