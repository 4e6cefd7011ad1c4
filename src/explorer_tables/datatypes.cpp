// Every type is really made, resized and decoded, and then laid over some named memory to see what
// a send would read.
#include <algorithm>

#include "cli/parse_type.hpp"
#include "cyclic/layout/error.hpp"
#include "cyclic/mpi/decode.hpp"
#include "cyclic/mpi/extent.hpp"
#include "explorer_tables/tables.hpp"

namespace cyclic::explorers {
namespace {

constexpr Index most_items = 4;

struct Variable {
  std::string name;
  ByteRange bytes;
};

struct Memory {
  std::string description;
  std::vector<Variable> variables;
};

// The pointer that MPI gets points at element number `pointer`.
Memory matrix(Size size, Index pointer = 0) {
  Memory memory{concat("a column-major ", size.rows, "×", size.cols, " matrix of doubles")};
  for (Index col = 0; col < size.cols; ++col) {
    for (Index row = 0; row < size.rows; ++row) {
      const Index begin = (offset_of({row, col}, size.rows) - pointer) * 8;
      memory.variables.push_back({concat('a', row, col), {begin, begin + 8}});
    }
  }
  return memory;
}

Memory samples() {
  Memory memory{"an array of struct { double v; int i; int unsent[3]; }"};
  for (Index k = 0; k < most_items; ++k) {
    const Index begin = k * 24;
    memory.variables.push_back({concat('v', k), {begin, begin + 8}});
    memory.variables.push_back({concat('i', k), {begin + 8, begin + 12}});
    memory.variables.push_back({concat("unsent", k), {begin + 12, begin + 24}});
  }
  return memory;
}

struct Example {
  std::string name, title, type;
  Memory memory;
};

std::vector<Example> examples() {
  const Memory small = matrix({3, 4});
  return {
      {"double", "one double", "double", small},
      {"column", "a column", "contiguous(3, double)", small},
      {"row", "a row", "vector(4, 1, 3, double)", small},
      {"block", "a 2×2 block, by vector", "vector(2, 2, 3, double)", small},
      {"subarray", "a 2×2 block, by subarray", "subarray([3,4], [2,2], [1,0], double)", small},
      {"indexed", "blocks out of order", "indexed([1,2], [3,1], double)", small},
      {"share", "a cyclic share", "hvector(2, 1, 64, vector(2, 1, 2, double))", matrix({4, 4})},
      {"before", "data before the pointer", "hindexed([1,1], [-8,8], double)", matrix({3, 4}, 3)},
      {"struct", "two members of a struct", "struct([1,1], [0,8], [double,int])", samples()}};
}

// The variable that `bytes` are, `?` if they are something else in the memory, and `!` outside it.
std::string contents(const Memory& memory, ByteRange bytes) {
  const std::vector<Variable>& all = memory.variables;
  if (bytes.begin < all.front().bytes.begin || bytes.end > all.back().bytes.end) return "!";
  const auto found = std::ranges::find(all, bytes, &Variable::bytes);
  return found == all.end() ? "?" : found->name;
}

std::vector<ByteRange> values_of(const TypeMap& map, Index item) {
  std::vector<ByteRange> values;
  for (const TypeRun& run : map.runs) {
    for (Index begin = run.displacement; begin < run.end(); begin += run.value_size) {
      const Index moved = begin + item * map.bounds.extent;
      values.push_back({moved, moved + run.value_size});
    }
  }
  return values;
}

// Each item has its bounds and its values, and for all items up to it the span and whether any
// two overlap.
Json type_table(MPI_Datatype type, const Memory& memory, Pool<Json>& pool) {
  const TypeMap map = mpi::type_map(type);
  const auto [size, lb, extent, true_lb, true_extent] = map.bounds;
  Json table{{"size", size},
             {"lb", lb},
             {"extent", extent},
             {"true_lb", true_lb},
             {"true_extent", true_extent}};
  std::vector<ByteRange> read;
  bool overlap = false;
  for (Index item = 0; item < most_items; ++item) {
    Json values;
    for (const ByteRange value : values_of(map, item)) {
      overlap |= std::ranges::any_of(read, [&](ByteRange earlier) {
        return earlier.begin < value.end && value.begin < earlier.end;
      });
      read.push_back(value);
      values.push_back({value.begin, value.end, contents(memory, value)});
    }
    const ByteRange span = mpi::span_of(item + 1, type);
    table["items"].push_back({{lb + item * extent, lb + (item + 1) * extent},
                              pool.number_of(values),
                              {span.begin, span.end},
                              overlap});
  }
  return table;
}

}  // namespace

Json datatype_tables() {
  Json tables;
  Pool<Json> pool;
  for (Index count = 1; count <= most_items; ++count) tables["counts"].push_back(count);
  for (Index lb = -8; lb <= 8; lb += 8) tables["lbs"].push_back(lb);
  for (Index extent = -16; extent <= 96; extent += 4) tables["extents"].push_back(extent);

  for (const auto& [name, title, text, memory] : examples()) {
    const mpi::Datatype type = cli::parse_type(text);
    Json table{{"title", title},
               {"text", text},
               {"memory", memory.description},
               {"built", type_table(type.get(), memory, pool)}};
    for (const auto& [variable, bytes] : memory.variables) {
      table["variables"].push_back({bytes.begin, bytes.end, variable});
    }
    for (const Index lb : tables["lbs"]) {
      for (const Index extent : tables["extents"]) {
        table["resized"][concat(lb, ' ', extent)] =
            type_table(mpi::resized_type(type.get(), lb, extent).get(), memory, pool);
      }
    }
    tables["types"][name] = table;
  }
  tables["values"] = pool.values();
  return tables;
}

}  // namespace cyclic::explorers
