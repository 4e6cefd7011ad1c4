#include "course/lab/grading/source_outline.hpp"

#include <algorithm>
#include <span>

namespace cyclic::lab {
namespace {

using Tokens = std::vector<std::string>;

bool is_word_character(unsigned char byte) {
  return std::isalnum(byte) != 0 || byte == '_' || byte >= 0x80;
}

bool is_identifier(const std::string& token) {
  return is_word_character(token[0]) && (token[0] < '0' || token[0] > '9');
}

// The length of `text` through the first unescaped `terminator`, or else to the end of the line.
std::size_t find_unescaped(std::string_view text, char terminator) {
  std::size_t index = 1;
  while (index < text.size() && text[index] != terminator && text[index] != '\n')
    index += text[index] == '\\' ? 2 : 1;
  return std::min(index < text.size() && text[index] != '\n' ? index + 1 : index, text.size());
}

std::size_t find_end(std::string_view text, std::string_view terminator, std::size_t start) {
  const std::size_t index = text.find(terminator, start);
  return index == std::string_view::npos ? text.size() : index + terminator.size();
}

// The length of the token or comment with which `text` starts.
std::size_t measure_token(std::string_view text) {
  if (text.starts_with("//")) return find_unescaped(text, '\n');
  if (text.starts_with("/*")) return find_end(text, "*/", 2);
  if (text[0] == '"' || text[0] == '\'') return find_unescaped(text, text[0]);
  if (text[0] == '#') {
    const std::string_view line = text.substr(0, find_unescaped(text, '\n'));
    return std::min({line.size(), line.find("//"), line.find("/*")});
  }
  const bool is_number = text[0] >= '0' && text[0] <= '9';
  std::size_t length = 0;
  while (length < text.size() &&
         (is_word_character(text[length]) || (is_number && text[length] == '\'')))
    ++length;
  if (length > 0 && text[length - 1] == 'R' && text.substr(length).starts_with('"')) {
    constexpr std::size_t max_delimiter_length = 16;
    const std::string_view prefix = text.substr(length + 1, max_delimiter_length);
    return find_end(text, ')' + std::string(prefix.substr(0, prefix.find('('))) + '"', length);
  }
  return std::max<std::size_t>(length, 1);
}

Tokens tokenize_source(std::string_view text) {
  Tokens tokens;
  int disabled_depth = 0;  // Of the conditionals from an `#if 0` inwards.
  while (!text.empty()) {
    if (static_cast<unsigned char>(text[0]) <= ' ') {
      text.remove_prefix(1);
      continue;
    }
    std::string token(text.substr(0, measure_token(text)));
    text.remove_prefix(token.size());
    if (token.starts_with("//") || token.starts_with("/*")) continue;
    if (token[0] == '#') std::erase(token, ' ');
    if (disabled_depth == 0 && token != "#if0") {
      tokens.push_back(std::move(token));
    } else if (token.starts_with("#if")) {
      ++disabled_depth;
    } else if (token == "#endif" || (disabled_depth == 1 && token.starts_with("#el"))) {
      --disabled_depth;
    }
  }
  return tokens;
}

std::vector<std::string> get_parameter_types(std::span<const std::string> tokens) {
  static const std::set<std::string> qualifiers{"const", "std", "struct", "maybe_unused"};
  std::vector<std::string> types(1);
  int depth = 0;
  for (const std::string& token : tokens) {
    if (token == "(" || token == "<" || token == "{") ++depth;
    if (token == ")" || token == ">" || token == "}") --depth;
    if (token == "," && depth == 0) types.emplace_back();
    if (types.back().empty() && is_identifier(token) && !qualifiers.contains(token))
      types.back() = token;
  }
  if (tokens.empty() || (tokens.size() == 1 && tokens[0] == "void")) types.clear();
  return types;
}

// Whether `token` can be the last of a return type. In a call, no such token precedes the name.
bool can_end_type(const std::string& token) {
  if (is_identifier(token)) return token != "return" && token != "else";
  return token == ">" || token == "*" || token == "&";
}

// The token after a parameter list and any `noexcept`, `try` or trailing return type.
std::string skip_specifiers(std::span<const std::string> tokens) {
  bool has_trailing_type = false;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const std::string& token = tokens[index];
    has_trailing_type |= token == "-" && index + 1 < tokens.size() && tokens[index + 1] == ">";
    if (token == "{" || token == ";") return token;
    if (!has_trailing_type && token != "noexcept" && token != "try") return token;
  }
  return "";
}

}  // namespace

SourceOutline outline_source(const std::string& source) {
  SourceOutline outline{.tokens = tokenize_source(source)};
  const std::span<const std::string> tokens = outline.tokens;
  int brace_depth = 0;
  bool is_static = false;
  for (std::size_t index = 0; index + 1 < tokens.size(); ++index) {
    const std::string& token = tokens[index];
    if (token == "{") ++brace_depth;
    if (token == "}" && brace_depth > 0) --brace_depth;
    if (token == "static") is_static = true;
    if (token == ";" || token == "}") is_static = false;
    if (index == 0 || !is_identifier(token) || tokens[index + 1] != "(") continue;

    // The bound keeps the scan linear when parentheses are unbalanced.
    constexpr std::size_t max_signature_token_count = 200;
    const auto rest =
        tokens.subspan(index + 2, std::min(tokens.size() - index - 2, max_signature_token_count));
    std::size_t length = 0;
    for (int depth = 1; length < rest.size(); ++length) {
      if (rest[length] == "(") ++depth;
      if (rest[length] == ")" && --depth == 0) break;
    }
    const bool has_return_type = length < rest.size() && can_end_type(tokens[index - 1]);
    const std::string next_token = has_return_type ? skip_specifiers(rest.subspan(length + 1)) : "";
    if (next_token == "{" || (next_token == ";" && brace_depth == 0)) {
      (next_token == "{" ? outline.definitions : outline.declarations)
          .push_back(
              {token, get_parameter_types(rest.first(length)), brace_depth == 0 && !is_static});
    } else if (brace_depth > 0) {
      outline.called_names.insert(token);
    }
  }
  return outline;
}

}  // namespace cyclic::lab
