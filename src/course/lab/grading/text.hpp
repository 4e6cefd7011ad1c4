#pragma once

#include <string>
#include <vector>

// Text that comes from students and from spreadsheets.
namespace cyclic::lab {

/// Returns a text file's content without a byte order mark, and with `\n` line ends. A file with a
/// UTF-16 byte order mark is converted to UTF-8. @throws Error if that UTF-16 is invalid.
std::string decode_text(std::string bytes);

/// Returns `text` with each invalid UTF-8 sequence replaced by U+FFFD.
std::string replace_invalid_utf8(const std::string& text);

/// Returns `text` on one line, in valid UTF-8 and without control characters.
std::string sanitize_line(const std::string& text);

/// Sanitizes each line of `text`, and puts `indent` before those that are not empty.
std::string sanitize_lines(const std::string& text, const std::string& indent = "");

/// Returns `text` in lower case and in valid UTF-8.
std::string convert_to_lowercase(const std::string& text);

/// Splits `text` at all but letters and digits, and lowercases the words.
std::vector<std::string> split_words(const std::string& text);

/// Returns the words of `text` run together: `sisuserid` for `SIS User ID`.
std::string normalize_name(const std::string& text);

/// Returns `parts` with `separator` between them.
std::string join_strings(const std::vector<std::string>& parts, const std::string& separator);

/// Returns the first few `items`, each indented on a new line, and the count of the others.
std::string format_list(std::vector<std::string> items);

/// Whether `text` is one or more decimal digits.
bool is_decimal_number(const std::string& text);

}  // namespace cyclic::lab
