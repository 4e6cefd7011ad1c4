#pragma once

#include <charconv>
#include <string>
#include <string_view>

#include "cyclic/layout/index.hpp"

namespace cyclic {

/// `text` in quotes for a message: cut short if long, with unprintable bytes as `\xE2`. Local.
std::string excerpt(std::string_view text);

/// `text` with its ASCII letters in lower case, whatever the locale. Local.
std::string to_lower_case(std::string_view text);

/// Takes the words and numbers of one line from left to right. Blanks and tabs part them, and a
/// word that starts with `%` begins a comment. All members are local, and ignore the locale.
class Fields {
 public:
  /// `line` must outlive this object.
  explicit Fields(std::string_view line) : at_(line.data()), end_(at_ + line.size()) {}

  /// Whether only blanks or a comment are left.
  bool done() {
    skip_blanks();
    return at_ == end_ || *at_ == '%';
  }

  /// Whether the next word starts with a minus sign.
  bool is_next_negative() { return !done() && *at_ == '-'; }

  /// The next word, even of a comment; empty at the end of the line.
  std::string_view word();

  // [number]
  /// The next word as an Index, a `std::uint64_t`, a `float` or a `double`. Besides the usual forms
  /// it may be `+5`, Fortran's `1.5D3` and `1.5-100`, or for an integer `3.0` and `1e6`. Throws an
  /// Error that calls the number `what` and names the cause.
  template <class Number>
  Number number(const char* what) {
    skip_blanks();
    Number value{};
    const auto [stop, error] = std::from_chars(at_, end_, value);
    if (error == std::errc() && (stop == end_ || is_blank(*stop))) {
      at_ = stop;  // Nearly every number ends here, after one pass over its digits.
      return value;
    }
    return unusual_number<Number>(what);
  }
  // [/number]

 private:
  static bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

  void skip_blanks() {
    while (at_ != end_ && is_blank(*at_)) ++at_;
  }

  template <class Number>
  Number unusual_number(const char* what);

  const char* at_;
  const char* end_;
};

}  // namespace cyclic
