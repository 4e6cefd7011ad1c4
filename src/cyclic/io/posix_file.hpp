#pragma once

#include <sys/types.h>

#include <cstddef>
#include <filesystem>
#include <span>

#include "cyclic/layout/index.hpp"

// Files are read and written with POSIX calls and not with MPI-IO. MPICH holds a process-wide lock
// during collective MPI-IO, so two threads with a communicator each can deadlock in it.
namespace cyclic::detail {

// Throws an Error with the text of `errno` if `result`, which a system call returned, is negative.
void check_system_call(long result);

// An open file descriptor. Every member is local, and on failure throws an Error that names the
// cause but not the file.
class PosixFile {
 public:
  // `flags` and `mode` are those of open(2).
  PosixFile(const std::filesystem::path& path, int flags, mode_t mode = 0);
  PosixFile(const PosixFile&) = delete;
  PosixFile& operator=(const PosixFile&) = delete;
  ~PosixFile();

  [[nodiscard]] int get_descriptor() const { return descriptor_; }

  // Both transfer all of `bytes`, starting at byte `offset` of the file.
  void read_at(Index offset, std::span<std::byte> bytes) const;
  void write_at(Index offset, std::span<const std::byte> bytes) const;

  // Returns once this node's writes to the file or directory have reached the storage device.
  void sync_to_storage() const;

  // Unlike the destructor, this reports a write error that a network file system has deferred.
  void close();

 private:
  int descriptor_;
};

// A new, empty file with a random hidden name, which the destructor removes. Every member is local.
class TemporaryFile {
 public:
  // `mode` is that of open(2). Throws an Error that names the cause but not `directory`.
  explicit TemporaryFile(const std::filesystem::path& directory, mode_t mode = 0600);
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile();

  [[nodiscard]] const std::filesystem::path& get_path() const { return path_; }

 private:
  std::filesystem::path path_;
};

// Opens for writing a file that rank 0 has created, and explains the failure of a rank on whose
// node it does not exist.
PosixFile open_shared_output(const std::filesystem::path& path);

}  // namespace cyclic::detail
