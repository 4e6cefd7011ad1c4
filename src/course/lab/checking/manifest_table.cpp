#include "course/lab/checking/manifest_table.hpp"

#include <algorithm>
#include <format>

#include "cyclic/layout/error.hpp"
#include "lab/files.hpp"

namespace cyclic::lab {
namespace {

[[noreturn]] void throw_at(const toml::source_region& region, std::string_view message) {
  throw Error(std::format("{}:{}: {}", as_typed(*region.path), region.begin.line, message));
}

void require_type(bool matches, const toml::node& node, std::string_view key,
                  std::string_view expected) {
  if (!matches) throw_at(node.source(), std::format("{} must be {}", key, expected));
}

std::string read_string(const toml::node& node, std::string_view key) {
  require_type(node.is_string(), node, key, "text in quotes");
  return node.value_or(std::string());
}

int read_integer(const toml::node& node, std::string_view key, int min) {
  const int value = node.value<int>().value_or(min - 1);
  require_type(node.is_number() && value >= min, node, key,
               std::format("a whole number, {} or more", min));
  return value;
}

}  // namespace

toml::table parse_manifest(const fs::path& path) try {
  return toml::parse(read_file(path), path.string());
} catch (const toml::parse_error& error) {
  throw Error(
      std::format("{}:{}: {}", as_typed(path), error.source().begin.line, error.description()));
}

ManifestTable::ManifestTable(const toml::table& table, Keys known_keys, std::string_view name)
    : table_(&table) {
  for (const auto& [key, value] : table) {
    if (std::ranges::contains(known_keys, key.str())) continue;
    throw_at(
        value.source(),
        std::format("unknown key {}{}; the known keys are {:n}.{}", key.str(),
                    name.empty() ? "" : std::format(" in the table {}", name), known_keys,
                    name.empty() ? "" : " A key of the whole file goes above its first table."));
  }
}

std::string ManifestTable::get_string(std::string_view key) const {
  const toml::node* node = table_->get(key);
  return node == nullptr ? "" : read_string(*node, key);
}

bool ManifestTable::get_boolean(std::string_view key) const {
  const toml::node* node = table_->get(key);
  if (node == nullptr) return false;
  require_type(node->is_boolean(), *node, key, "true or false");
  return node->value_or(false);
}

double ManifestTable::get_number(std::string_view key) const {
  const toml::node* node = table_->get(key);
  if (node == nullptr) return 0;
  require_type(node->is_number(), *node, key, "a number");
  return node->value_or(0.0);
}

int ManifestTable::get_integer(std::string_view key, int min, int fallback) const {
  const toml::node* node = table_->get(key);
  return node == nullptr ? fallback : read_integer(*node, key, min);
}

std::vector<std::string> ManifestTable::get_strings(std::string_view key) const {
  std::vector<std::string> values;
  for (const toml::node* item : get_items(key)) values.push_back(read_string(*item, key));
  return values;
}

std::vector<int> ManifestTable::get_integers(std::string_view key, int min) const {
  std::vector<int> values;
  for (const toml::node* item : get_items(key)) values.push_back(read_integer(*item, key, min));
  return values;
}

ManifestTable ManifestTable::get_table(std::string_view key, Keys known_keys) const {
  static const toml::table empty_table;
  const toml::node* node = table_->get(key);
  if (node == nullptr) return {empty_table, known_keys};
  require_type(node->is_table(), *node, key, std::format("a table, written [{}]", key));
  return {*node->as_table(), known_keys, key};
}

std::vector<ManifestTable> ManifestTable::get_tables(std::string_view key, Keys known_keys) const {
  std::vector<ManifestTable> tables;
  for (const toml::node* item : get_items(key)) {
    require_type(item->is_table(), *item, key, std::format("tables, each written [[{}]]", key));
    tables.emplace_back(*item->as_table(), known_keys, key);
  }
  return tables;
}

void ManifestTable::require_that(bool condition, const std::string& message) const {
  if (!condition) throw_at(table_->source(), message);
}

std::vector<const toml::node*> ManifestTable::get_items(std::string_view key) const {
  const toml::node* node = table_->get(key);
  if (node == nullptr) return {};
  if (!node->is_array()) return {node};
  std::vector<const toml::node*> items;
  for (const toml::node& item : *node->as_array()) items.push_back(&item);
  return items;
}

}  // namespace cyclic::lab
