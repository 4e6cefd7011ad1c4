#pragma once

#include <toml++/toml.h>

#include <initializer_list>

#include "lab/config.hpp"

namespace cyclic::lab {

/// Parses the TOML file at `path`. Throws an Error with the file and line of a syntax error.
toml::table parse_manifest(const fs::path& path);

/// A view of one table of a manifest, in which nothing is silently ignored: each member throws an
/// Error with the file and line of an unknown key, or of a value of the wrong type or range.
class ManifestTable {
 public:
  /// The names of the keys that a table may have.
  using Keys = std::initializer_list<std::string_view>;

  /// Views `table`, which must outlive this object. `name` is empty for the top level.
  ManifestTable(const toml::table& table, Keys known_keys, std::string_view name = "");

  /// The string at `key`, or an empty one.
  [[nodiscard]] std::string get_string(std::string_view key) const;
  /// The boolean at `key`, or false.
  [[nodiscard]] bool get_boolean(std::string_view key) const;
  /// The number at `key`, or 0.
  [[nodiscard]] double get_number(std::string_view key) const;
  /// The integer at `key`, which must be at least `min`, or `fallback`.
  [[nodiscard]] int get_integer(std::string_view key, int min, int fallback) const;
  /// The strings at `key`. A single value stands for a list of one, here and below.
  [[nodiscard]] std::vector<std::string> get_strings(std::string_view key) const;
  /// The integers at `key`, which must be at least `min`.
  [[nodiscard]] std::vector<int> get_integers(std::string_view key, int min) const;
  /// The table `[key]`, or an empty one.
  [[nodiscard]] ManifestTable get_table(std::string_view key, Keys known_keys) const;
  /// The tables `[[key]]`.
  [[nodiscard]] std::vector<ManifestTable> get_tables(std::string_view key, Keys known_keys) const;

  /// Throws an Error with this table's location and `message`, unless `condition` holds.
  void require_that(bool condition, const std::string& message) const;

 private:
  [[nodiscard]] std::vector<const toml::node*> get_items(std::string_view key) const;

  const toml::table* table_;
};

}  // namespace cyclic::lab
