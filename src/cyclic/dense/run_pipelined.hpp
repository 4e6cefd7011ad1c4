#pragma once

#include <mpi.h>

#include "cyclic/dense/block_copy.hpp"
#include "cyclic/mpi/channels.hpp"

namespace cyclic {

/// Carries out a plan in rounds. In each round one tile of every transfer is packed, sent and
/// unpacked, so the buffers stay small enough for the cache and no count nears 2^31.
///
/// Every rank of `comm` calls it with its own plan; `comm` must carry no other messages. A transfer
/// is one message for each tile of at most 256 KiB. The buffers take at most 16 MiB up to 2,048
/// ranks, and 8 KiB for each rank beyond that. To a peer that `channels` reach, the tiles go
/// through the channel instead, with no message and no buffer. A rank that neither sends nor
/// receives need not call it. Throws Error if a tile arrives from a rank that gave another
/// `signature`.
void run_pipelined(const Plan& plan, RawSource source, RawTarget target, MPI_Comm comm,
                   PackBuffer& memory, const mpi::Channels& channels = {},
                   std::uint64_t signature = 0);

}  // namespace cyclic
