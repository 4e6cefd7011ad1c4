#include "cyclic/io/market_header.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "cyclic/io/compression.hpp"
#include "cyclic/io/fields.hpp"
#include "cyclic/io/lines.hpp"
#include "cyclic/layout/axis.hpp"

namespace cyclic {
namespace {

using enum MarketHeader::Format;
using enum MarketHeader::Field;
using enum MarketHeader::Symmetry;

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::string_view example = "'%%MatrixMarket matrix coordinate real general'";

// The banner's words, in the order of the enumerations.
constexpr std::array<std::string_view, 1> objects{"matrix"};
constexpr std::array<std::string_view, 2> formats{"coordinate", "array"};
constexpr std::array<std::string_view, 4> fields_of_values{"real", "integer", "complex", "pattern"};
constexpr std::array<std::string_view, 4> symmetries{"general", "symmetric", "skew-symmetric",
                                                     "hermitian"};

// What people pass by mistake, by its first bytes.
void require_plain_text(std::string_view start) {
  constexpr std::array<std::pair<std::string_view, const char*>, 4> signatures{{
      {"\xFF\xFE", "UTF-16 text; save it as UTF-8, or convert it with iconv -f UTF-16 -t UTF-8"},
      {"\xFE\xFF", "UTF-16 text; save it as UTF-8, or convert it with iconv -f UTF-16 -t UTF-8"},
      {"CYCLICDM", "in Cyclic's binary format, which read_binary() reads"},
      {"version https://git-lfs", "a Git LFS pointer; fetch the matrix with git lfs pull"},
  }};
  require(!start.empty(), "the file is empty");
  if (const auto compression = detail::find_compression(start)) {
    throw Error("the file is " + std::string(compression->description));
  }
  for (const auto& [signature, what] : signatures) {
    require(!start.starts_with(signature), "the file is ", what);
  }
  require(start.find('\0') > start.find_first_of("\r\n") || !start.contains('\0'),
          "the file is not plain text; unpack an archive first, and save UTF-16 as UTF-8");
}

// The place of `word` among `choices`.
std::size_t choose(std::string_view word, std::span<const std::string_view> choices) {
  const auto found = std::ranges::find(choices, to_lower_case(word));
  if (found != choices.end()) return found - choices.begin();
  std::string expected;
  for (const std::string_view choice : choices) {
    expected += concat(expected.empty() ? "" : " or ", choice);
  }
  throw Error(concat("the banner has ", word.empty() ? "nothing" : excerpt(word),
                     " where it needs ", expected, ", as in ", example));
}

void parse_banner(std::string_view line, MarketHeader& header) {
  require(!line.contains("\xC2\xA0"), "the banner has a no-break space; retype its blanks");
  Fields words(line.substr(std::min(line.find_first_not_of("% \t"), line.size())));
  require(to_lower_case(words.word()) == "matrixmarket",
          "a Matrix Market file starts with a line like ", example, ", not ", excerpt(line));
  choose(words.word(), objects);
  header.format = static_cast<MarketHeader::Format>(choose(words.word(), formats));
  std::string field = to_lower_case(words.word());
  if (field == "double") field = "real";  // Two words that other tools have added.
  if (field == "unsigned-integer") field = "integer";
  header.field = static_cast<MarketHeader::Field>(choose(field, fields_of_values));
  header.symmetry = static_cast<MarketHeader::Symmetry>(choose(words.word(), symmetries));
  if (!words.done()) throw Error(concat("the banner has a word too many: ", excerpt(words.word())));
  require(header.format != Array || header.field != Pattern,
          "an array lists values, so it cannot be a pattern");
}

Index parse_count(Fields& fields, const char* what) {
  const Index count = fields.number<Index>(what);
  require(count >= 0 && count <= max_length, what, " must lie between 0 and 2^60, not ", count);
  return count;
}

Index entries_of_array(const MarketHeader& header) {
  const auto [rows, cols] = header.size;
  require(cols == 0 || rows <= max_length / cols, "an array of ", header.size,
          " has more than 2^60 values");
  if (header.symmetry == General) return rows * cols;
  return rows * (header.symmetry == SkewSymmetric ? rows - 1 : rows + 1) / 2;
}

void parse_size(Fields fields, MarketHeader& header) {
  header.size.rows = parse_count(fields, "the number of rows");
  header.size.cols = parse_count(fields, "the number of columns");
  require(header.symmetry == General || header.size.rows == header.size.cols,
          "a matrix with a symmetry must be square, not ", header.size);
  const bool array = header.format == Array;
  header.entries = array ? entries_of_array(header) : parse_count(fields, "the number of entries");
  require(fields.done(), "the size line should hold only ",
          array ? "rows and columns, as the banner says array" : "rows, columns and entries");
  // This is what makes it safe to reserve memory on the word of the size line.
  const Index bytes = header.end_byte - header.first_byte;
  require(header.entries <= bytes, "this line promises ", header.entries, " entries, but only ",
          bytes, " bytes follow; the file is cut short, or the line is wrong");
}

void parse_header(std::istream& in, MarketHeader& header) {
  header.size_line = 1;
  const std::string start = read_start(in);
  require_plain_text(start);
  header.end_byte = in.seekg(0, std::ios::end).tellg();
  const std::size_t carriage_return = start.find('\r');
  if (carriage_return < start.size() - 1 && !start.contains('\n')) header.newline = '\r';

  LineReader lines(in, 0, header.end_byte, header.newline);
  bool seen_banner = false;
  for (; std::optional<std::string_view> line = lines.next(); ++header.size_line) {
    if (line->starts_with(byte_order_mark)) line->remove_prefix(byte_order_mark.size());
    if (!seen_banner && !Fields(*line).word().empty()) {
      parse_banner(*line, header);
      seen_banner = true;
    } else if (!Fields(*line).done()) {
      header.first_byte = std::min(lines.offset(), header.end_byte);
      parse_size(Fields(*line), header);
      return;
    }
  }
  throw Error("the file ends before its size line");
}

}  // namespace

MarketHeader parse_market_header(std::istream& in, const std::string& name) {
  MarketHeader header;
  header.name = name;
  try {
    parse_header(in, header);
  } catch (const Error& error) {
    throw header.error_at(header.size_line, error.what());
  }
  return header;
}

std::string banner_and_size(const MarketHeader& header) {
  // std::to_string, since a stream would group the digits in some locales.
  std::string size = std::to_string(header.size.rows) + ' ' + std::to_string(header.size.cols);
  if (header.format == Coordinate) size += ' ' + std::to_string(header.entries);
  return concat("%%MatrixMarket matrix ", formats[static_cast<int>(header.format)], ' ',
                fields_of_values[static_cast<int>(header.field)], ' ',
                symmetries[static_cast<int>(header.symmetry)], '\n', size, '\n');
}

}  // namespace cyclic
