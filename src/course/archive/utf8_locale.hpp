#pragma once

#include <clocale>

namespace cyclic::detail {

/// Sets the calling thread's character encoding to UTF-8 until the end of the scope. libarchive
/// converts entry names to and from that encoding, and loses non-ASCII names in the "C" locale.
class ScopedUtf8Locale {
 public:
  ScopedUtf8Locale() {
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    previous_ = uselocale(utf8);
  }
  ScopedUtf8Locale(const ScopedUtf8Locale&) = delete;
  ScopedUtf8Locale& operator=(const ScopedUtf8Locale&) = delete;
  ~ScopedUtf8Locale() { uselocale(previous_); }

 private:
  locale_t previous_;
};

}  // namespace cyclic::detail
