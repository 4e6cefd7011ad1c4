#include "course/lab/system/content_hash.hpp"

#include <format>

#include "course/lab/checking/given_headers.hpp"
#include "lab/files.hpp"

namespace cyclic::lab {

std::string hash_text(std::string_view text) {
  using Hash = __uint128_t;
  constexpr Hash prime = (Hash{1} << 88) + 0x13b;
  Hash hash = Hash{0x6c62272e07bb0142} << 64 | 0x62b821756295c58d;
  for (const unsigned char byte : text) hash = (hash ^ byte) * prime;
  return std::format("{:032x}", hash);
}

std::string hash_files(const std::vector<fs::path>& files) {
  std::string listing;
  for (const fs::path& file : files)
    listing += std::format("{} {}\n", hash_text(read_source_text(file)), file.filename().string());
  return hash_text(listing);
}

std::string hash_check_inputs(const Exercise& exercise) {
  std::vector<fs::path> files = find_given_headers(exercise.folder);
  files.push_back(exercise.folder / "check.cpp");
  std::string inputs =
      std::format("{} {} {}", hash_files(files), exercise.cases, exercise.whole_library);
  for (const int rank_count : exercise.ranks) inputs += std::format(" {}", rank_count);
  for (const std::string& pattern : exercise.forbidden) inputs += '\n' + pattern;
  return hash_text(inputs);
}

}  // namespace cyclic::lab
