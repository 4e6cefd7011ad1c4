#include "cyclic/io/fields.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>

#include "cyclic/layout/error.hpp"

namespace cyclic {
namespace {

bool is_printable(char c) { return c >= ' ' && c <= '~'; }

// The same number as std::from_chars wants it.
std::string respelled(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  std::string text(word);
  std::ranges::replace_if(text, [](char c) { return c == 'D' || c == 'd' || c == 'E'; }, 'e');
  // Fortran drops the letter to make room for an exponent of three digits.
  const std::size_t sign = text.find_last_of("+-");
  if (sign != std::string::npos && sign + 4 == text.size() && text.find('.') < sign &&
      !text.contains('e')) {
    text.insert(sign, "e");
  }
  return text;
}

const char* likely_cause(std::string_view word) {
  if (word.contains(',') || word.contains(';')) {
    return "; write a decimal point for a decimal comma, no commas within a number, and blanks "
           "between numbers";
  }
  if (!std::ranges::all_of(word, is_printable)) {
    return "; it holds a character that is not plain ASCII, such as a typographic minus or a "
           "no-break space";
  }
  if (word.starts_with('#')) return "; comments start with %";
  return word.starts_with('"') ? "; remove the quotation marks" : "";
}

template <class Number>
Number parse_unusual(std::string_view word, const char* what) {
  const std::string text = respelled(word);
  Number value{};
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool all_used = stop == text.data() + text.size() && error != std::errc::invalid_argument;
  if (all_used && error == std::errc()) return value;

  const auto complaint = [&](const auto&... cause) {
    return Error(concat(what, ' ', excerpt(word), cause...));
  };
  if constexpr (std::is_integral_v<Number>) {
    if (all_used) {
      throw complaint(" is too large for 64 bits: the range is ",
                      std::numeric_limits<Number>::min(), " to ",
                      std::numeric_limits<Number>::max());
    }
    const double real = parse_unusual<double>(word, what);
    if (real != std::floor(real)) throw complaint(" is not a whole number");
    if (std::abs(real) >= 0x1p53) throw complaint(" is too large to be exact");
    if (std::is_unsigned_v<Number> && real < 0) throw complaint(" is negative");
    return static_cast<Number>(real);
  } else {
    if (!all_used) throw complaint(" is not a number", likely_cause(word));
    // It is out of range. With a negative exponent and few digits it is tiny, and rounds to zero.
    constexpr std::size_t few_digits = 38;
    if (text.find("e-") > few_digits) {
      throw complaint(" is outside the range of ", sizeof(Number) == 4 ? "float" : "double");
    }
    return text.starts_with('-') ? -Number{0} : Number{0};
  }
}

}  // namespace

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 40;
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string shown = "'";
  for (const char c : text.substr(0, longest)) {
    const auto byte = static_cast<unsigned char>(c);
    shown += is_printable(c) ? concat(c) : concat("\\x", digits[byte / 16], digits[byte % 16]);
  }
  return shown + (text.size() > longest ? "...'" : "'");
}

std::string to_lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return result;
}

std::string_view Fields::word() {
  skip_blanks();
  const char* start = at_;
  at_ = std::find_if(at_, end_, is_blank);
  return {start, at_};
}

template <class Number>
Number Fields::unusual_number(const char* what) {
  require(!done(), what, " is missing");
  return parse_unusual<Number>(word(), what);
}

template Index Fields::unusual_number(const char*);
template std::uint64_t Fields::unusual_number(const char*);
template float Fields::unusual_number(const char*);
template double Fields::unusual_number(const char*);

}  // namespace cyclic
