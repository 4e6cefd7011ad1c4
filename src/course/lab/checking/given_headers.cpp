#include "course/lab/checking/given_headers.hpp"

#include <optional>
#include <set>

#include "lab/files.hpp"

namespace cyclic::lab {
namespace {

std::optional<std::string> parse_include(std::string_view line) {
  for (const std::string_view token : {"#", "include"}) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    if (!line.starts_with(token)) return std::nullopt;
    line.remove_prefix(token.size());
  }
  line.remove_prefix(line.find_first_of("\"<") + 1);
  return std::string(line.substr(0, line.find_first_of("\">")));
}

}  // namespace

std::vector<fs::path> find_included_files(std::vector<fs::path> sources,
                                          const std::vector<fs::path>& search_directories) {
  std::set<fs::path> included;
  while (!sources.empty()) {
    const fs::path source = std::move(sources.back());
    sources.pop_back();
    std::vector<fs::path> directories = search_directories;
    directories.insert(directories.begin(), source.parent_path());
    for (const std::string& line : lines_of(read_source_text(source))) {
      const std::optional<std::string> name = parse_include(line);
      if (!name) continue;
      for (const fs::path& directory : directories) {
        const fs::path file = (directory / *name).lexically_normal();
        if (!fs::is_regular_file(file)) continue;
        if (included.insert(file).second) sources.push_back(file);
        break;
      }
    }
  }
  return {included.begin(), included.end()};
}

std::vector<fs::path> find_given_headers(const fs::path& directory) {
  const fs::path exercise = directory.lexically_normal();
  std::vector<fs::path> headers =
      find_included_files({exercise / "check.cpp", exercise / ".starter"}, {exercise});
  std::erase_if(headers, [&](const fs::path& header) {
    return header.extension() != ".hpp" ||
           (header.parent_path() != exercise && header.parent_path() != exercise.parent_path());
  });
  return headers;
}

}  // namespace cyclic::lab
