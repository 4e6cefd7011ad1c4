#include "course/lab/grading/csv.hpp"

#include <algorithm>

#include "cyclic/layout/error.hpp"

namespace cyclic::lab {
namespace {

std::string trim_white_space(std::string_view field) {
  for (std::size_t previous_size = 0; previous_size != field.size();) {
    previous_size = field.size();
    for (const std::string_view space : {" ", "\t", "\n", "\u00A0"}) {
      if (field.starts_with(space)) field.remove_prefix(space.size());
      if (field.ends_with(space)) field.remove_suffix(space.size());
    }
  }
  return std::string(field);
}

}  // namespace

std::vector<CsvRecord> parse_csv(const std::string& text, char delimiter) {
  std::size_t line_number = 1;
  std::vector<CsvRecord> records{{line_number, {""}}};
  bool is_quoted = false;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char character = text[index];
    std::string& field = records.back().fields.back();
    if (character == '\n') ++line_number;
    if (is_quoted && character == '"' && text[index + 1] == '"') {
      field += text[++index];
    } else if (character == '"' && (is_quoted || trim_white_space(field).empty())) {
      is_quoted = !is_quoted;
    } else if (!is_quoted && character == delimiter) {
      records.back().fields.emplace_back();
    } else if (!is_quoted && character == '\n') {
      records.push_back({line_number, {""}});
    } else {
      field += character;
    }
  }
  require(!is_quoted, "line ", records.back().line_number, ": a quote is never closed");
  for (CsvRecord& record : records) {
    for (std::string& field : record.fields) field = trim_white_space(field);
  }
  std::erase_if(records, [](const CsvRecord& record) {
    return std::ranges::all_of(record.fields, &std::string::empty);
  });
  return records;
}

std::string format_csv_field(const std::string& text) {
  // A spreadsheet evaluates a cell that begins like a formula, even in quotes.
  const std::size_t first = text.find_first_not_of(" \n");
  const bool is_formula =
      text != "-" && first != std::string::npos && first == text.find_first_of("=+-@");
  std::string field = is_formula ? "\"'" : "\"";
  for (const char character : text) field.append(character == '"' ? 2 : 1, character);
  return field + '"';
}

}  // namespace cyclic::lab
