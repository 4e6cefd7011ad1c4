#pragma once

#include <string>
#include <vector>

namespace cyclic::lab {

/// One record of a CSV file.
struct CsvRecord {
  std::size_t line_number = 0;      ///< Where it starts, from 1.
  std::vector<std::string> fields;  ///< Unquoted, without surrounding white space.
};

/// Parses `text`, which has `\n` line ends, and omits blank records.
/// @throws Error that names the line of a quote that is never closed.
std::vector<CsvRecord> parse_csv(const std::string& text, char delimiter);

/// Returns `text` as a quoted field that a spreadsheet does not evaluate as a formula.
std::string format_csv_field(const std::string& text);

}  // namespace cyclic::lab
