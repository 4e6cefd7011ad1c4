#pragma once

#include <mpi.h>

#include <filesystem>
#include <functional>
#include <string>

#include "cyclic/layout/error.hpp"

namespace cyclic {
namespace detail {

// An Error that reads `path: cannot be written: cause`.
class WriteError : public Error {
 public:
  WriteError(const std::filesystem::path& path, const std::string& cause)
      : Error(path.string() + ": cannot be written: " + cause),
        cause_offset_(std::string_view(what()).size() - cause.size()) {}

  [[nodiscard]] const char* get_cause() const { return what() + cause_offset_; }

 private:
  std::size_t cause_offset_;
};

// The absolute path of the regular file that writing to `path` replaces or creates, with every
// symbolic link resolved. Local. Throws as require_writable() does.
std::filesystem::path resolve_output_path(const std::filesystem::path& path);

}  // namespace detail

/// Throws an Error that names `path` and the cause unless replace_file() may put a file there.
/// Local. Call it before a long computation, to fail early.
void require_writable(const std::filesystem::path& path);

/// Creates an empty temporary file beside `path`, lets `write` fill it, flushes it to storage from
/// every rank, and only then renames it to `path`. Even after a power failure, `path` is the old
/// file or the whole new one, which inherits the old one's permissions. If `path` is a symbolic
/// link, its target is replaced or created, and the link is kept.
///
/// Collective: two broadcasts, three small reductions and one `fsync` on each rank. `write` may
/// communicate, but may then throw on only some ranks no earlier than after its last collective;
/// see mpi::fail_together(). After an exception of any type on any rank the temporary file is
/// removed, `path` is untouched, and every rank throws the same Error, which names `path`. Only
/// if `fsync` of the directory fails is `path` already replaced, and the Error then says so.
void replace_file(const std::filesystem::path& path, MPI_Comm comm,
                  const std::function<void(const std::filesystem::path& temporary_path)>& write);

}  // namespace cyclic
