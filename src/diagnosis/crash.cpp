#include "diagnosis/crash.hpp"

#include <algorithm>
#include <array>

namespace cyclic::diagnosis {
namespace {

// The text between `start` and the next `stop`, or nothing.
std::string between(const std::string& text, const std::string& start, const std::string& stop) {
  const std::size_t found = text.find(start);
  if (found == std::string::npos) return "";
  const std::size_t begin = found + start.size();
  return text.substr(begin, text.find(stop, begin) - begin);
}

struct Meaning {
  const char* report;
  const char* sentence;
};

constexpr std::array<Meaning, 11> meanings{{
    {"-overflow on address", "An access out of bounds"},
    {"-underflow", "An access out of bounds"},
    {"heap-use-after-free",
     "An access to memory that has been freed, perhaps by a vector that grew"},
    {"stack-use-after", "An access to a local variable that no longer exists"},
    {"SEGV", "An access through a null or wild pointer"},
    {"FPE", "A division by zero"},
    {"double-free", "Memory is freed twice"},
    {"allocation", "An absurd amount of memory is asked for; is a size negative?"},
    {"negative-size", "A copy of negative length"},
    {"param-overlap", "A copy between overlapping buffers"},
    {"ABRT", "The program aborted"},
}};

}  // namespace

std::string crash_reason(const std::string& output) {
  if (const std::string what = between(output, "runtime error: ", "\n"); !what.empty()) {
    return "Undefined behaviour: " + what + '.';
  }
  if (const std::string type = between(output, "after throwing an instance of '", "'");
      !type.empty()) {
    return "An uncaught " + type + ": " + between(output, "what():  ", "\n");
  }
  if (const std::string test = between(output, "Assertion '", "' failed"); !test.empty()) {
    const bool on_index = test.contains("size()") || test.contains("empty()");
    return std::string(on_index ? "An index is out of bounds" : "A precondition is broken") +
           ": the standard library's checked mode expected " + test + '.';
  }
  if (const std::string test = between(output, "Assertion `", "' failed"); !test.empty()) {
    return "assert(" + test + ") failed.";
  }
  const std::string report = between(output, "ERROR: AddressSanitizer: ", "\n");
  if (report.empty()) return "";
  if (report.starts_with("stack-overflow"))
    return "The stack is full; does a function call itself for ever?";
  const auto meaning =
      std::ranges::find_if(meanings, [&](Meaning one) { return report.contains(one.report); });
  const std::string where = between(output, " is located ", " [0x");
  return std::string(meaning == meanings.end() ? "A memory error" : meaning->sentence) + " (" +
         report.substr(0, report.find(" on ")) + (where.ends_with("region") ? ", " + where : "") +
         ").";
}

std::string before_crash(const std::string& output) {
  std::size_t first = output.size();
  for (const char* mark : {"runtime error: ", "terminate called", ": Assertion ",
                           "AddressSanitizer", "================"}) {
    const std::size_t found = output.find(mark);
    if (found != std::string::npos) first = std::min(first, output.rfind('\n', found) + 1);
  }
  return output.substr(0, first);
}

}  // namespace cyclic::diagnosis
