#include "course/matrix_archive/matrix_input.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <format>

#include "course/matrix_archive/matrix_member.hpp"
#include "course/matrix_archive/stream_compression.hpp"
#include "cyclic/io/lines.hpp"
#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/comm.hpp"
#include "cyclic/mpi/mpi_error.hpp"
#include "cyclic/mpi/reduce.hpp"

namespace cyclic {
namespace {

namespace fs = std::filesystem;
using detail::CompressionFormat;
using detail::PosixFile;

std::optional<detail::Compression> detect_compression(const fs::path& path) {
  std::ifstream in = open_input(path);
  return detail::find_compression(read_start(in));
}

fs::path get_descriptor_path(const PosixFile& file) {
  return std::format("/dev/fd/{}", file.get_descriptor());
}

// Runs `step`, and explains its failure as one of the temporary directory.
void run_in_temporary_directory(const std::function<void()>& step) {
  try {
    step();
  } catch (const std::exception& error) {
    throw Error(
        std::format("the temporary directory cannot hold the expansion ({}); set TMPDIR to "
                    "a writable directory with enough space",
                    error.what()));
  }
}

// Runs `step`, and puts `name` before the message of its exception.
void run_with_name(const std::string& name, const std::function<void()>& step) {
  try {
    step();
  } catch (const std::exception& error) {
    throw Error(std::format("{}: {}", name, error.what()));
  }
}

// libarchive accepts an archive whose end is cut off, as long as the remaining members are whole.
void require_end_marker(const fs::path& archive_path) {
  constexpr std::size_t zip_record_bytes = 22;  // The "end of central directory" record.
  constexpr std::size_t max_zip_comment_bytes = 65'535;
  constexpr std::size_t tar_block_bytes = 512;
  const std::size_t file_size = fs::file_size(archive_path);
  std::string tail(std::min(file_size, zip_record_bytes + max_zip_comment_bytes), '\0');
  PosixFile(archive_path, O_RDONLY)
      .read_at(file_size - tail.size(), std::as_writable_bytes(std::span(tail)));
  const bool has_zip_end =
      tail.size() >= zip_record_bytes &&
      tail.rfind("PK\x05\x06", tail.size() - zip_record_bytes) != std::string::npos;
  require(has_zip_end || tail.ends_with(std::string(tar_block_bytes, '\0')),
          "the archive is truncated: it has no end marker");
}

// Expands the outermost layer of `input` into `output`, and returns the name of the result.
std::string expand_layer(const NamedPath& input, CompressionFormat format, const PosixFile& output,
                         ExtractionBudget budget) {
  Index offset = 0;
  const auto clear_output = [&] {
    offset = 0;
    detail::check_system_call(ftruncate(output.get_descriptor(), 0));
  };
  const auto write_chunk = [&](std::string_view chunk) {
    run_in_temporary_directory([&] { output.write_at(offset, std::as_bytes(std::span(chunk))); });
    offset += std::ssize(chunk);
  };
  if (format == CompressionFormat::Archive) {
    require_end_marker(input.path);
    ArchiveReader reader(input.path, RawFormat::reject, input.name);
    const std::string member = extract_matrix_member(reader, budget, clear_output, write_chunk);
    return std::format("{}({})", input.name, member);
  }
  clear_output();
  decompress_file(input.path, format, [&](std::string_view chunk) {
    budget.consume(0, chunk.size(), input.name);
    write_chunk(chunk);
  });
  return input.name;
}

}  // namespace

MatrixInput::MatrixInput(const fs::path& path, const Grid& grid, ExpansionLimit limit)
    : file_(path) {
  MPI_Comm comm = grid.private_comm();
  int is_compressed = 0;
  mpi::fail_together(comm, [&] { is_compressed = detect_compression(path).has_value(); });
  if (mpi::all_reduce(is_compressed, mpi::Max{}, comm) == 0) return;

  MPI_Comm node_handle = MPI_COMM_NULL;
  check_mpi(MPI_Comm_split_type(comm, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node_handle));
  const mpi::Comm node_comm(node_handle);
  int layer_count = 0;
  run_with_name(path, [&] {
    open_temporary_files(node_comm.get(), grid);
    mpi::fail_together(comm, [&] {
      if (mpi::rank(node_comm.get()) == 0) layer_count = expand_layers(limit);
    });
  });
  layer_count = mpi::all_reduce(layer_count, mpi::Max{}, node_comm.get());
  file_.name = mpi::broadcast_text(file_.name, 0, node_comm.get());
  if (layer_count > 0) file_.path = get_descriptor_path(*temporary_files_[(layer_count - 1) % 2]);
  temporary_files_[layer_count % 2].reset();
}

// Every rank of a node opens the same two files, which then lose their names.
void MatrixInput::open_temporary_files(MPI_Comm node_comm, const Grid& grid) {
  const auto run_together = [&](const std::function<void()>& step) {
    mpi::fail_together(grid.private_comm(), [&] { run_in_temporary_directory(step); });
  };
  const bool is_node_root = mpi::rank(node_comm) == 0;
  for (std::optional<PosixFile>& file : temporary_files_) {
    std::optional<detail::TemporaryFile> named_file;
    run_together([&] {
      if (is_node_root) named_file.emplace(fs::temp_directory_path());
    });
    const fs::path path =
        mpi::broadcast_text(is_node_root ? named_file->get_path().string() : "", 0, node_comm);
    run_together([&] { file.emplace(path, O_RDWR); });
  }
}

// Expands `file_` until it is plain, and returns the number of layers.
int MatrixInput::expand_layers(ExpansionLimit limit) {
  constexpr int max_layer_count = 4;  // A .tar.gz in a zip has three. An archive may hold itself.
  const ExtractionBudget budget{
      .max_byte_count = std::max(limit.byte_count, limit.ratio * fs::file_size(file_.path))};
  int layer_count = 0;
  while (const std::optional<detail::Compression> compression = detect_compression(file_.path)) {
    require(layer_count < max_layer_count, "the file has more than ", max_layer_count,
            " layers of compression and archives");
    const PosixFile& output = *temporary_files_[layer_count++ % 2];
    file_.name = expand_layer(file_, compression->format, output, budget);
    file_.path = get_descriptor_path(output);
  }
  return layer_count;
}

}  // namespace cyclic
