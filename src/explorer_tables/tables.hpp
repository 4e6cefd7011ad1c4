#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "cyclic/layout/layout.hpp"

// Everything that the site's explorers can show, worked out beforehand by the library. The scripts
// in docs/explorers only look it up and draw it. The keys of an object are the entries of a menu.
namespace cyclic::explorers {

/// Keeps its keys in the order in which they were added.
using Json = nlohmann::ordered_json;

/// No grid has more, so that a rank is one digit.
inline constexpr int most_ranks = 9;

/// Who holds what, for every grid, pair, alignment and root, and every size up to 12x12.
Json layout_tables();
/// The plans between all pairs of layouts, for a few grids and sizes.
Json redistribution_tables();
/// Bounds, bytes and messages of some datatypes, as built and resized. MPI must be running.
Json datatype_tables();
/// The three slab products, slab by slab.
Json slab_tables();

/// Numbers the distinct values that it is given, so that a table holds each only once.
template <class Value>
class Pool {
 public:
  /// The place of `value` in values(), where it is added if it is new.
  int number_of(const Value& value) {
    const auto [found, is_new] = numbers_.try_emplace(value, static_cast<int>(values_.size()));
    if (is_new) values_.push_back(value);
    return found->second;
  }
  /// In the order in which they came.
  [[nodiscard]] const std::vector<Value>& values() const { return values_; }

 private:
  std::map<Value, int> numbers_;
  std::vector<Value> values_;
};

/// `2x3`.
std::string name_of(const GridShape& grid);
/// `col` or `row`.
std::string name_of(Order order);

/// The rank at each place, each rank's place, and under each pair and root each rank's piece.
Json grid_table(const GridShape& grid);

/// The number of parts, the block size or `ranges`, the alignment and the length: `3 1 2 7`.
std::string key_of(const DealtAxis& axis);
/// Each index's part and local index, and each part's indices and where they start and end.
Json axis_table(const DealtAxis& axis);

}  // namespace cyclic::explorers
