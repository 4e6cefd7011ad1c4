#include "course/lab/grading/text.hpp"

#include <iconv.h>

#include <algorithm>
#include <cwctype>
#include <format>
#include <nlohmann/json.hpp>
#include <ranges>

#include "course/archive/utf8_locale.hpp"
#include "cyclic/layout/error.hpp"
#include "lab/files.hpp"

namespace cyclic::lab {
namespace {

std::string convert_utf16(std::string input) {
  std::string output(2 * input.size(), '\0');
  char* source = input.data();
  char* destination = output.data();
  std::size_t source_size = input.size();
  std::size_t capacity = output.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  iconv(converter, &source, &source_size, &destination, &capacity);
  iconv_close(converter);
  require(source_size == 0, "invalid UTF-16 at byte ", input.size() - source_size);
  output.resize(output.size() - capacity);
  return output;
}

// Control characters, those that reorder or break a line, and those that XML forbids.
bool is_unprintable(std::string_view character) {
  const auto is_between = [&](std::string_view low, std::string_view high) {
    return low <= character && character <= high;
  };
  return character < " " || is_between("\x7F", "\xC2\x9F") ||
         is_between("\xE2\x80\xA8", "\xE2\x80\xAE") || is_between("\xE2\x81\xA6", "\xE2\x81\xA9") ||
         is_between("\xEF\xBF\xBE", "\xEF\xBF\xBF");
}

}  // namespace

std::string decode_text(std::string bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) bytes = convert_utf16(bytes);
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  if (!bytes.contains('\r')) return bytes;
  std::string text;
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    if (bytes[index] != '\r') {
      text += bytes[index];
    } else if (bytes[index + 1] != '\n') {
      text += '\n';
    }
  }
  return text;
}

std::string replace_invalid_utf8(const std::string& text) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return text;
  using Json = nlohmann::json;
  return Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace));
}

std::string sanitize_line(const std::string& text) {
  const std::string valid = replace_invalid_utf8(text);
  std::string result;
  for (std::size_t begin = 0, end = 0; begin < valid.size(); begin = end) {
    for (++end; (valid[end] & 0xC0) == 0x80;) ++end;
    const std::string_view character = std::string_view(valid).substr(begin, end - begin);
    if (character == "\t") {
      result += ' ';
    } else {
      result += is_unprintable(character) ? "\xEF\xBF\xBD" : character;
    }
  }
  return result;
}

std::string sanitize_lines(const std::string& text, const std::string& indent) {
  std::vector<std::string> lines = lines_of(text);
  for (std::string& line : lines) line = line.empty() ? "" : indent + sanitize_line(line);
  return join_strings(lines, "\n");
}

std::string convert_to_lowercase(const std::string& text) {
  const detail::ScopedUtf8Locale locale;
  std::u32string characters = fs::path(replace_invalid_utf8(text)).u32string();
  for (char32_t& character : characters) character = std::towlower(character);
  return fs::path(characters).string();
}

std::vector<std::string> split_words(const std::string& text) {
  const detail::ScopedUtf8Locale locale;
  std::vector<std::string> words(1);
  for (const char32_t character : fs::path(convert_to_lowercase(text)).u32string()) {
    if (std::iswalnum(character) != 0) {
      words.back() += fs::path(std::u32string{character}).string();
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

std::string join_strings(const std::vector<std::string>& parts, const std::string& separator) {
  return parts | std::views::join_with(separator) | std::ranges::to<std::string>();
}

std::string normalize_name(const std::string& text) { return join_strings(split_words(text), ""); }

std::string format_list(std::vector<std::string> items) {
  constexpr std::size_t max_item_count = 8;
  if (items.size() > max_item_count + 1) {
    items[max_item_count] = std::format("and {} more", items.size() - max_item_count);
    items.resize(max_item_count + 1);
  }
  for (std::string& item : items) item = sanitize_line(item);
  return "\n  " + join_strings(items, "\n  ");
}

bool is_decimal_number(const std::string& text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string::npos;
}

}  // namespace cyclic::lab
