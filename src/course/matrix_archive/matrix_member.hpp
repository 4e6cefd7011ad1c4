#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "course/archive/extract_archive.hpp"

namespace cyclic {

/// Finds the matrix in an archive, in one pass, and returns the path of its member. Local.
///
/// The matrix is `NAME/NAME.mtx` if every other `.mtx` member is a `NAME/NAME_*.mtx`, as in the
/// SuiteSparse Matrix Collection. Otherwise it is the only `.mtx` member, or else the only file.
///
/// @param start_member Called before the data of each member that is a better choice than the
/// earlier ones. The data that `write_chunk` gets after the last such call is the matrix's.
/// @throws Error if the archive is corrupt or exceeds `budget`, and one that lists the members
/// if none or several could be the matrix.
std::string extract_matrix_member(ArchiveReader& reader, ExtractionBudget& budget,
                                  const std::function<void()>& start_member,
                                  const std::function<void(std::string_view)>& write_chunk);

}  // namespace cyclic
