#include "cyclic/io/replace_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <optional>

#include "cyclic/io/posix_file.hpp"
#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/comm.hpp"

namespace cyclic {
namespace {

namespace fs = std::filesystem;
using detail::check_system_call;
using detail::PosixFile;

// Follows the links one by one, since fs::canonical() fails if the last target does not exist yet.
fs::path resolve_links(fs::path path) {
  constexpr int max_link_count = 40;  // As in Linux.
  for (int link_count = 0; link_count <= max_link_count; ++link_count) {
    require(path.has_filename(), "it has no file name");
    require(fs::is_directory(path.parent_path()), "there is no directory ",
            path.parent_path().string());
    const fs::path directory = fs::canonical(path.parent_path());
    // /dev/stdout leads here. Renaming onto the file behind a descriptor would discard what the
    // process writes to it, and with `>>` what the file held before.
    require(directory != "/dev/fd" &&
                !(directory.string().starts_with("/proc/") && directory.filename() == "fd"),
            "it is an open file descriptor, and not a file; give the file's own path");
    path = directory / path.filename();
    if (!fs::is_symlink(path)) return path;
    path = directory / fs::read_symlink(path);  // An absolute target replaces `directory`.
  }
  throw Error(std::make_error_code(std::errc::too_many_symbolic_link_levels).message());
}

// The message of what `write` throws on this rank, if it throws.
std::optional<std::string> run_writer(const std::function<void(const fs::path&)>& write,
                                      const fs::path& temporary_path) {
  try {
    write(temporary_path);
    return std::nullopt;
  } catch (const detail::WriteError& error) {
    return error.get_cause();  // From a nested replace_file(), whose path is a temporary one.
  } catch (const std::bad_alloc&) {
    return "out of memory";
  } catch (const std::exception& error) {
    return error.what();
  } catch (...) {
    return "an exception that is not a std::exception was thrown";
  }
}

// Gives the temporary file the target's attributes, makes it durable, and renames it.
void commit_file(const fs::path& temporary_path, const fs::path& target) {
  PosixFile file(temporary_path, O_WRONLY);
  if (struct stat old{}; stat(target.c_str(), &old) == 0) {
    // Only root may set the owner, and only a member the group, so neither failure is an error.
    if (fchown(file.get_descriptor(), old.st_uid, old.st_gid) != 0) {
      std::ignore = fchown(file.get_descriptor(), static_cast<uid_t>(-1), old.st_gid);
    }
    check_system_call(fchmod(file.get_descriptor(), old.st_mode & 07777));
  }
  file.sync_to_storage();
  file.close();
  check_system_call(rename(temporary_path.c_str(), target.c_str()));

  // The rename is durable once the directory is. A write-only directory cannot be opened for that.
  if (access(target.parent_path().c_str(), R_OK) != 0) return;
  try {
    PosixFile(target.parent_path(), O_RDONLY | O_DIRECTORY).sync_to_storage();
  } catch (const Error& error) {
    throw Error(std::string("it was replaced, but fsync of its directory failed: ") + error.what());
  }
}

}  // namespace

fs::path detail::resolve_output_path(const fs::path& path) {
  try {
    require(!path.empty(), "it has no file name");
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    require(fs::status_known(status), error.message());
    if (fs::exists(status)) {
      require(!fs::is_directory(status), "it is a directory, and not a file");
      require(fs::is_regular_file(status), "it is a pipe or a device, and not a file");
      check_system_call(access(path.c_str(), W_OK));
    }
    fs::path target = resolve_links(fs::absolute(path));
    check_system_call(access(target.parent_path().c_str(), W_OK));
    return target;
  } catch (const std::exception& error) {
    throw WriteError(path, error.what());
  }
}

void require_writable(const fs::path& path) { detail::resolve_output_path(path); }

void replace_file(const fs::path& path, MPI_Comm comm,
                  const std::function<void(const fs::path&)>& write) {
  if (mpi::checked()) mpi::require_same("writing " + path.string(), comm);
  const bool is_root = mpi::rank(comm) == 0;
  fs::path target;
  std::optional<detail::TemporaryFile> temporary_file;
  try {
    mpi::fail_together(comm, [&] {
      if (!is_root) return;
      try {
        target = detail::resolve_output_path(path);
      } catch (const detail::WriteError& error) {
        throw Error(error.get_cause());
      }
      // Beside the target, since a rename is atomic only within one file system. It stays private
      // until it gets the permissions of the file that it replaces.
      temporary_file.emplace(target.parent_path(), fs::exists(target) ? 0600 : 0666);
    });
    const fs::path temporary_path =
        mpi::broadcast_text(is_root ? temporary_file->get_path().string() : "", 0, comm);

    const std::optional<std::string> error_message = run_writer(write, temporary_path);
    mpi::fail_together(comm, [&] {
      if (error_message) throw Error(*error_message);
      // Each node has a page cache of its own. A rank that cannot see the file has written nothing.
      if (is_root || !fs::exists(temporary_path)) return;
      PosixFile(temporary_path, O_WRONLY).sync_to_storage();
    });
    mpi::fail_together(comm, [&] {
      if (is_root) commit_file(temporary_path, target);
    });
  } catch (const Error& error) {
    // No rank returns, and perhaps aborts the job, before the file is removed.
    mpi::fail_together(comm, [&] { temporary_file.reset(); });
    throw detail::WriteError(path, error.what());
  }
}

}  // namespace cyclic
