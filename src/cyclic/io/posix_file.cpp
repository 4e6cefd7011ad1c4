#include "cyclic/io/posix_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <format>
#include <random>
#include <system_error>
#include <utility>

#include "cyclic/layout/error.hpp"

namespace cyclic::detail {
namespace {

// Repeats `transfer`, which is pread or pwrite, since one call may transfer only a part.
template <class Transfer, class Byte>
void transfer_all(Transfer transfer, int descriptor, Index offset, std::span<Byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t byte_count = transfer(descriptor, bytes.data(), bytes.size(), offset);
    if (byte_count < 0 && errno == EINTR) continue;
    check_system_call(byte_count);
    require(byte_count > 0, "unexpected end of file at byte ", offset);
    bytes = bytes.subspan(byte_count);
    offset += byte_count;
  }
}

}  // namespace

void check_system_call(long result) {
  if (result < 0) throw Error(std::generic_category().message(errno));
}

PosixFile::PosixFile(const std::filesystem::path& path, int flags, mode_t mode)
    : descriptor_(open(path.c_str(), flags | O_CLOEXEC, mode)) {
  check_system_call(descriptor_);
}

PosixFile::~PosixFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

void PosixFile::read_at(Index offset, std::span<std::byte> bytes) const {
  transfer_all(pread, descriptor_, offset, bytes);
}

void PosixFile::write_at(Index offset, std::span<const std::byte> bytes) const {
  transfer_all(pwrite, descriptor_, offset, bytes);
}

void PosixFile::sync_to_storage() const {
  const int result = fsync(descriptor_);
  if (result < 0 && errno == EINVAL) return;  // The file system does not support fsync here.
  check_system_call(result);
}

void PosixFile::close() { check_system_call(::close(std::exchange(descriptor_, -1))); }

TemporaryFile::TemporaryFile(const std::filesystem::path& directory, mode_t mode) {
  std::random_device random;
  path_ = directory / std::format(".cyclic-{:08x}{:08x}", random(), random());
  const PosixFile created(path_, O_WRONLY | O_CREAT | O_EXCL, mode);
}

TemporaryFile::~TemporaryFile() { unlink(path_.c_str()); }

PosixFile open_shared_output(const std::filesystem::path& path) {
  require(std::filesystem::exists(path), "the directory ", path.parent_path().string(),
          " is not on a file system that all ranks share");
  return {path, O_WRONLY};
}

}  // namespace cyclic::detail
