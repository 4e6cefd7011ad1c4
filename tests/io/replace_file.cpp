#include "cyclic/io/replace_file.hpp"

#include <dlfcn.h>
#include <sys/stat.h>

#include <cerrno>

#include "cyclic/io/binary.hpp"
#include "cyclic/io/matrix_market.hpp"
#include "files.hpp"

namespace {

// If set, it is called before each fsync, which fails with EIO if it returns false.
std::function<bool(int descriptor)> fsync_hook;

}  // namespace

// Interposes on the C library's function.
extern "C" int fsync(int descriptor) {
  if (fsync_hook && !fsync_hook(descriptor)) {
    errno = EIO;
    return -1;
  }
  return reinterpret_cast<int (*)(int)>(dlsym(RTLD_NEXT, "fsync"))(descriptor);
}

namespace cyclic::test {
namespace {

namespace fs = std::filesystem;

void write_text(const fs::path& path, const std::string& text) {
  replace_file(path, MPI_COMM_WORLD, [&](const fs::path& temporary_path) {
    if (world_rank() == 0) std::ofstream(temporary_path) << text;
  });
}

void run_on_rank_0(const std::function<void()>& work) {
  meet();
  if (world_rank() == 0) work();
  meet();
}

}  // namespace

TEST_CASE("a chain of relative links is kept, and its missing target is created") {
  const Scratch scratch;
  const fs::path link = scratch.folder / "link";
  run_on_rank_0([&] {
    fs::create_directories(scratch.folder / "a/b");
    fs::create_directory_symlink("a/b", scratch.folder / "alias");
    fs::create_symlink("alias/second", link);
    fs::create_symlink("../target", scratch.folder / "a/b/second");  // Relative to a/b.
  });
  for (const std::string text : {"created", "replaced"}) {
    write_text(link, text);
    CHECK(contents(scratch.folder / "a/target") == text);
    CHECK(fs::is_symlink(link));
    CHECK(fs::is_symlink(scratch.folder / "a/b/second"));
  }
}

TEST_CASE("a link loop, a link into a missing directory and a FIFO are refused, and kept") {
  const Scratch scratch;
  run_on_rank_0([&] {
    fs::create_symlink("loop", scratch.folder / "loop");
    fs::create_symlink("missing/target", scratch.folder / "dangling");
    mkfifo((scratch.folder / "fifo").c_str(), 0600);
  });
  check_refusal("loop: cannot be written: Too many levels of symbolic links",
                [&] { write_text(scratch.folder / "loop", ""); });
  check_refusal("dangling: cannot be written: there is no directory",
                [&] { write_text(scratch.folder / "dangling", ""); });
  check_refusal("fifo: cannot be written: it is a pipe",
                [&] { write_text(scratch.folder / "fifo", ""); });
  CHECK(fs::is_symlink(scratch.folder / "loop"));
  CHECK(fs::is_symlink(scratch.folder / "dangling"));
  CHECK(fs::is_fifo(scratch.folder / "fifo"));
  CHECK(count_entries(scratch.folder) == 3);
}

TEST_CASE("an exception of any type on one rank leaves the old file and no temporary one") {
  const Scratch scratch;
  const fs::path path = scratch.file("a", "old");
  const auto check_exception = [&](const std::string& expected, int rank, const auto& exception) {
    check_refusal("/a: cannot be written: " + expected, [&] {
      replace_file(path, MPI_COMM_WORLD, [&](const fs::path& temporary_path) {
        std::ofstream(temporary_path) << "new";
        if (world_rank() == rank) throw exception;
      });
    });
    CHECK(contents(path) == "old");
    CHECK(count_entries(scratch.folder) == 1);
    meet();
  };
  check_exception("out of memory", world_size() - 1, std::bad_alloc());
  check_exception("sample message", 0, std::logic_error("sample message"));
  check_exception("an exception that is not", world_size() - 1, 42);
}

TEST_CASE("every rank syncs the file before the rename, and rank 0 the directory after it") {
  const Scratch scratch;
  const fs::path path = scratch.file("a", "old");
  std::string events;
  fsync_hook = [&](int descriptor) {
    struct stat status{};
    fstat(descriptor, &status);
    events += (S_ISDIR(status.st_mode) ? "directory:" : "file:") + contents(path) + ' ';
    return true;
  };
  write_text(path, "new");
  CHECK(events == (world_rank() == 0 ? "file:old directory:new " : "file:old "));

  fsync_hook = [](int /*descriptor*/) { return world_rank() != world_size() - 1; };
  check_refusal("cannot be written: Input/output error", [&] { write_text(path, "newer"); });
  fsync_hook = nullptr;
  CHECK(contents(path) == "new");
  CHECK(count_entries(scratch.folder) == 1);
}

TEST_CASE("the library writes nothing under the name of a compressed file") {
  const Scratch scratch;
  const DistMatrix<double> dense(grids().back(), {2, 2});
  const DistSparseMatrix<double> sparse(grids().back(), {2, 2}, {});
  run_on_rank_0([&] { fs::create_symlink("a.mtx.xz", scratch.folder / "link"); });
  check_refusal("the suffix .gz", [&] { write_market(scratch.folder / "a.mtx.GZ", dense); });
  check_refusal("the suffix .tar.gz", [&] { write_market(scratch.folder / "a.tar.gz", sparse); });
  check_refusal("the suffix .zip", [&] { write_binary(scratch.folder / "a.zip", dense); });
  check_refusal("the suffix .xz", [&] { write_market(scratch.folder / "link", dense); });
  CHECK(count_entries(scratch.folder) == 1);
}

}  // namespace cyclic::test
