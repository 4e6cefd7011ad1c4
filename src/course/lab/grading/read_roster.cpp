#include <algorithm>
#include <charconv>
#include <format>
#include <map>
#include <ranges>

#include "course/lab/grading/csv.hpp"
#include "course/lab/grading/roster.hpp"
#include "course/lab/grading/text.hpp"
#include "cyclic/layout/error.hpp"
#include "lab/files.hpp"

namespace cyclic::lab {
namespace {

// Column headers without case, spaces or punctuation, in order of preference.
using Headers = std::vector<std::string>;
const Headers id_headers{"identifier",    "id",       "studentid", "userid",
                         "participantid", "canvasid", "sisid",     "sisuserid",
                         "studentnumber", "idnumber", "username",  "login"};

struct Table {
  CsvRecord header;
  std::vector<CsvRecord> records;
  Headers column_names =
      header.fields | std::views::transform(normalize_name) | std::ranges::to<Headers>();

  [[nodiscard]] std::optional<std::size_t> find_column(const Headers& names) const {
    for (const std::string& name : names) {
      const auto found = std::ranges::find(column_names, name);
      if (found != column_names.end()) return found - column_names.begin();
    }
    return std::nullopt;
  }
};

std::string get_field(const CsvRecord& record, std::optional<std::size_t> column) {
  return column && *column < record.fields.size() ? record.fields[*column] : "";
}

// The header is the first record with an id column. A title or a `sep=;` line may precede it.
Table parse_table(const std::string& text) {
  std::optional<Table> best;
  std::string error_message =
      "no line has a column called ID, student_id or Identifier. Use a Canvas gradebook export, a "
      "Moodle grading worksheet in English, or a CSV file whose first line is id,name";
  for (const char delimiter : {',', ';', '\t', '|'}) {
    try {
      const std::vector<CsvRecord> records = parse_csv(text, delimiter);
      constexpr std::ptrdiff_t max_title_count = 20;
      const auto end = records.begin() + std::min(std::ssize(records), max_title_count + 1);
      const auto header = std::find_if(records.begin(), end, [](const CsvRecord& record) {
        return Table{record}.find_column(id_headers).has_value();
      });
      if (header != end && (!best || header->fields.size() > best->header.fields.size()))
        best = Table{*header, {header + 1, records.end()}};
    } catch (const Error& error) {
      error_message = error.what();
    }
  }
  require(best.has_value(), error_message);
  return *best;
}

std::optional<double> parse_points(const CsvRecord& record, std::optional<std::size_t> column) {
  std::string text = get_field(record, column);
  if (text.empty()) return std::nullopt;
  std::ranges::replace(text, ',', '.');
  double points = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), points);
  require(error == std::errc() && *end == '\0' && points >= 0, "line ", record.line_number,
          ": the maximum grade '", get_field(record, column), "' is not a number of points");
  return points;
}

// Canvas's header for an assignment is `TITLE (ID)`.
std::size_t find_assignment_column(const Table& table, const std::string& assignment) {
  std::vector<std::string> assignments;
  std::vector<std::size_t> matches;
  for (std::size_t column = 0; column < table.header.fields.size(); ++column) {
    const std::string& header = table.header.fields[column];
    if (!header.ends_with(')')) continue;
    assignments.push_back(header);
    const Headers spellings{convert_to_lowercase(header),
                            convert_to_lowercase(header.substr(0, header.rfind(" (")))};
    if (std::ranges::contains(spellings, convert_to_lowercase(assignment)))
      matches.push_back(column);
  }
  require(matches.size() == 1, "--assignment '", assignment, "' matches ", matches.size(),
          " columns. The assignments are:", format_list(assignments));
  return matches[0];
}

RosterEntry parse_entry(const Table& table, const CsvRecord& record) {
  const auto get_value = [&](const Headers& names) {
    return get_field(record, table.find_column(names));
  };
  std::string name = get_value({"student", "fullname", "name", "studentname"});
  if (name.empty()) {
    name = get_value({"firstname", "givenname"});
    const std::string last_name = get_value({"lastname", "surname", "familyname"});
    name += (name.empty() || last_name.empty() ? "" : " ") + last_name;
  }
  return {.student = {get_value(id_headers), name, get_value({"status"}).contains(" late")},
          .sis_id = get_value({"sisuserid", "sisid", "idnumber", "studentnumber"}),
          .login = get_value({"sisloginid", "username", "login"}),
          .email = get_value({"emailaddress", "email"}),
          .section = get_value({"section"}),
          .group = get_value({"group"}),
          .grade_modified = get_value({"lastmodifiedgrade"})};
}

Roster parse_roster(const std::string& text, const std::string& assignment) {
  require(!text.contains('\0'), "it is not a text file. Save it as CSV in UTF-8");
  const std::vector<std::string> lines = lines_of(text);
  for (std::size_t index = 0; index < lines.size(); ++index) {
    require(replace_invalid_utf8(lines[index]) == lines[index], "line ", index + 1,
            " is not UTF-8. Save the file as \"CSV UTF-8\"");
  }
  const Table table = parse_table(text);
  Roster roster{.assignment = assignment};
  if (table.find_column({"id"}) && table.find_column({"section"}) &&
      table.find_column({"student", "lastname"}))
    roster.platform = Platform::canvas;
  std::optional<std::size_t> grade_column;
  if (roster.platform == Platform::canvas && !assignment.empty()) {
    grade_column = find_assignment_column(table, assignment);
    roster.assignment = table.header.fields[*grade_column];
  }

  std::map<std::string, std::size_t> line_by_id;
  for (const CsvRecord& record : table.records) {
    if (record.fields == table.header.fields) continue;
    RosterEntry entry = parse_entry(table, record);
    std::string& id = entry.student.id;
    if (roster.platform == Platform::canvas && id.empty()) {
      const std::string name = normalize_name(entry.student.name);
      if (name == "pointspossible") roster.max_grade = parse_points(record, grade_column);
      // Canvas also has a nameless row that marks assignments as "Manual Posting".
      if (name == "pointspossible" || name.empty()) continue;
    }
    require(!normalize_name(id).empty(), "line ", record.line_number, " has no id");
    const auto is_extra_field = [](const std::string& field) { return !field.empty(); };
    require(record.fields.size() <= table.header.fields.size() ||
                std::none_of(record.fields.begin() + std::ssize(table.header.fields),
                             record.fields.end(), is_extra_field),
            "line ", record.line_number, " has ", record.fields.size(),
            " fields, and the header has ", table.header.fields.size(),
            ". Put a name that has a comma in quotes");
    if (const std::vector<std::string> words = split_words(id);
        words.size() == 2 && words[0] == "participant") {
      id = words[1];
      roster.platform = Platform::moodle;
      roster.max_grade = parse_points(record, table.find_column({"maximumgrade"}));
    } else {
      require(roster.platform != Platform::moodle, "line ", record.line_number, ": '", id,
              "' is not of the form 'Participant 123'");
    }
    // A data frame writes a column of integers that has a blank cell as 101.0.
    if (id.ends_with(".0") && is_decimal_number(id.substr(0, id.size() - 2)))
      id.resize(id.size() - 2);
    const auto [first, is_new] = line_by_id.try_emplace(id, record.line_number);
    require(is_new, "lines ", first->second, " and ", record.line_number, " both have the id ", id);
    entry.is_excused = get_field(record, grade_column) == "EX";
    roster.entries.push_back(std::move(entry));
  }
  require(!roster.entries.empty(), "it lists no student");
  return roster;
}

}  // namespace

Roster read_roster(const fs::path& path, const std::string& assignment) try {
  constexpr std::size_t max_file_size = 32 << 20;
  require(fs::is_regular_file(path), "there is no such file");
  require(fs::file_size(path) <= max_file_size, "it is larger than ", max_file_size >> 20, " MiB");
  return parse_roster(decode_text(read_file(path)), assignment);
} catch (const Error& error) {
  throw Error(sanitize_lines(std::format("--roster {}: {}", path.string(), error.what())));
}

}  // namespace cyclic::lab
