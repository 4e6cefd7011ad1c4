#include <algorithm>
#include <format>
#include <ranges>
#include <span>

#include "cyclic/dense/redistribute.hpp"
#include "cyclic/io/market_share.hpp"
#include "cyclic/io/matrix_market.hpp"
#include "cyclic/io/memory.hpp"
#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/exchange.hpp"
#include "cyclic/mpi/reduce.hpp"

namespace cyclic {
namespace {

// Adds `value` to `element`. Returns false if an integer sum overflows.
template <class T>
bool add_entry(T& element, T value) {
  if constexpr (std::integral<T>) {
    return !__builtin_add_overflow(element, value, &element);
  } else {
    element = element == T(0) ? value : element + value;  // 0 + -0 would lose the sign.
    return true;
  }
}

// Adds each triplet to every copy of its element. Collective.
template <class T>
void deliver(std::span<const Triplet<T>> triplets, DistMatrix<T>& matrix) {
  const Layout& layout = matrix.layout();
  MPI_Comm comm = matrix.grid().private_comm();
  const auto send_buffers = detail::construct_together(comm, "the send buffers", [&] {
    std::vector<std::vector<Triplet<T>>> buffers(matrix.grid().size());
    for (const auto& [row, col, value] : triplets) {
      const LocalIndex at = layout.to_local({row, col});
      for (int copy = 0; copy < layout.copy_count(); ++copy) {
        buffers[layout.owner({row, col}, copy)].push_back({at.row, at.col, value});
      }
    }
    return buffers;
  });
  const auto receive_buffers = mpi::exchange(send_buffers, comm);
  mpi::fail_together(comm, [&] {
    auto local = matrix.local();
    for (const auto& [row, col, value] : receive_buffers | std::views::join) {
      if (add_entry(local(row, col), value)) continue;
      const GlobalIndex index = matrix.to_global({row, col});
      throw Error(
          std::format("the sum of the entries at row {}, column {} is too large for 64 bits",
                      index.row + 1, index.col + 1));
    }
  });
}

// Calls `step`, and adds the file's name and its size line to the message of an Error.
template <class Step>
auto run_with_location(const MarketHeader& header, const Step& step) {
  try {
    return step();
  } catch (const Error& error) {
    throw header.error_at(header.size_line, error.what());
  }
}

}  // namespace

MarketHeader read_market_header(const NamedPath& file, const Grid& grid) {
  MarketHeader header;
  mpi::fail_together(grid.private_comm(), [&] {
    std::ifstream in = open_input(file.path);
    header = parse_market_header(in, file.name);
  });
  // Machines with disks of their own may have different files under one name.
  std::string first_lines = banner_and_size(header);
  std::ranges::replace(first_lines, '\n', ' ');
  mpi::require_same(std::format("{} ({}in {} bytes)", header.name, first_lines, header.end_byte),
                    grid.private_comm());
  return header;
}

// [read]
template <MarketScalar T>
MarketEntries<T> read_entries(const NamedPath& file, const Grid& grid) {
  MPI_Comm comm = grid.private_comm();
  const MarketHeader header = read_market_header(file, grid);
  require(ComplexScalar<T> || header.field != MarketHeader::Field::Complex, header.name,
          ":1: the values are complex, so read them as a complex type");

  Share<T> share;
  mpi::fail_together(comm, [&] {
    std::ifstream in = open_input(file.path);
    share = parse_share<T>(in, header, grid.rank(), grid.size());
  });

  const auto in_order = [](const Tally& first, const Tally& second) { return first.then(second); };
  const Tally before = mpi::exclusive_scan(share.tally, Tally{}, in_order, comm);

  MarketEntries<T> entries{header, {}};
  mpi::fail_together(comm,
                     [&] { entries.triplets = finish_share(std::move(share), header, before); });
  return entries;
}
// [/read]

template <SparseScalar T>
DistSparseMatrix<T> assemble(MarketEntries<T> entries, const Grid& grid, Partition partition) {
  auto& [header, triplets] = entries;
  if (header.format == MarketHeader::Format::Array) {
    std::erase_if(triplets, [](const Triplet<T>& entry) { return entry.value == T(0); });
  }
  return run_with_location(header, [&] {
    return DistSparseMatrix<T>(grid, header.size, std::move(triplets), partition);
  });
}

template <MarketScalar T>
DistMatrix<T> read_dense(const NamedPath& file, const Grid& grid,
                         const Distribution& distribution) {
  const MarketHeader header = read_market_header(file, grid);
  const std::string matrix_in_file = concat(header.name, ':', header.size_line, ": the matrix");
  require_room(grid, header.size, distribution, sizeof(T), matrix_in_file);
  const std::vector<Triplet<T>> triplets = read_entries<T>(file, grid).triplets;
  auto matrix = detail::construct_together(grid.private_comm(), matrix_in_file, [&] {
    return DistMatrix<T>(grid, header.size, distribution);
  });

  // In batches, so that the send buffers stay small however many copies the layout has.
  const Index batch_size = std::max(1, (1 << 18) / matrix.layout().copy_count());
  const Index local_count = std::ssize(triplets);
  const Index max_count = mpi::all_reduce(local_count, mpi::Max{}, grid.private_comm());
  for (Index first = 0; first < max_count; first += batch_size) {
    const std::span rest = std::span(triplets).subspan(std::min(first, local_count));
    const std::span batch = rest.first(std::min<Index>(batch_size, std::ssize(rest)));
    run_with_location(header, [&] { deliver(batch, matrix); });
  }
  return matrix;
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define CYCLIC_COMPILE(T)                                                \
  template MarketEntries<T> read_entries(const NamedPath&, const Grid&); \
  template DistMatrix<T> read_dense(const NamedPath&, const Grid&, const Distribution&);
#define CYCLIC_COMPILE_SPARSE(T) \
  template DistSparseMatrix<T> assemble(MarketEntries<T>, const Grid&, Partition);
// NOLINTEND(bugprone-macro-parentheses)
CYCLIC_FOR_MARKET_SCALARS(CYCLIC_COMPILE)
CYCLIC_FOR_SPARSE_SCALARS(CYCLIC_COMPILE_SPARSE)

}  // namespace cyclic
