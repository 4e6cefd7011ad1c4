#include "course/lab/checking/compile_error.hpp"

#include <algorithm>
#include <span>

#include "lab/files.hpp"
#include "lab/rules.hpp"

namespace cyclic::lab {
namespace {

// The file that the error at the front of `lines` could not open, unless it is the library's or
// looks like a misspelt system header. The second line quotes the directive.
std::optional<fs::path> find_missing_file(std::span<const std::string> lines) {
  constexpr std::string_view prefix = "error: ";
  const std::string_view suffix = ": No such file or directory";
  std::string_view name = lines[0];
  if (!name.ends_with(suffix)) return std::nullopt;
  name.remove_suffix(suffix.size());
  const std::size_t offset = name.find(prefix);
  if (offset == std::string_view::npos) return std::nullopt;
  name.remove_prefix(offset + prefix.size());
  const bool is_quoted = lines.size() > 1 && lines[1].contains('"');
  if (name.starts_with("cyclic/") || !(is_quoted || name.starts_with('/') || name.contains("..")))
    return std::nullopt;
  return name;
}

}  // namespace

diagnosis::Diagnosis diagnose_compile_error(const fs::path& root, const fs::path& answer,
                                            const std::string& output) {
  const std::vector<std::string> lines = lines_of(output);
  const auto is_error = [](const std::string& line) { return line.contains("error: "); };
  const auto in_answer = [&](const std::string& line) {
    return fs::path(line.substr(0, line.find(':'))).filename() == answer.filename();
  };
  const auto error = std::ranges::find_if(lines, is_error);
  if (error == lines.end()) return {"compile-error", output.substr(0, 2000)};
  // The compiler quotes the line, which must not be a way to read the solution.
  const fs::path location = root / error->substr(0, error->find(':'));
  std::error_code no_path;
  if (fs::exists(location, no_path)) {
    if (auto fault = forbidden_file(answer, location)) return *fault;
  }
  if (const auto name = find_missing_file(std::span(error, lines.end())))
    return diagnose_forbidden_include(*name);

  std::string text;
  const auto add = [&](auto line) {
    constexpr std::size_t max_line_length = 300;
    do {
      const std::string shown =
          in_answer(*line) ? answer.filename().string() + line->substr(line->find(':')) : *line;
      text += shown.substr(0, max_line_length) + '\n';
      ++line;
    } while (line != lines.end() && line->starts_with(' ') && line->contains('|'));
  };
  if (!in_answer(*error)) {
    const auto origin = std::find_if(std::reverse_iterator(error), lines.rend(), in_answer);
    if (origin != lines.rend()) add(origin.base() - 1);
  }
  add(error);
  if (error->contains("cyclic/") && error->contains("file")) {
    text += "Exercises are written on plain MPI, without the library.\n";
  }
  text.pop_back();
  return {"compile-error", text};
}

}  // namespace cyclic::lab
