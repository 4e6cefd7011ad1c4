#include "course/lab/grading/platform_names.hpp"

#include <algorithm>
#include <ranges>
#include <vector>

#include "course/lab/grading/text.hpp"

namespace cyclic::lab {
namespace {

using Fields = std::vector<std::string>;

// The reading of a Canvas name in which `fields[id_index]` is the user id, if that is possible.
std::optional<PlatformName> parse_canvas_fields(const Fields& fields, std::ptrdiff_t id_index) {
  const std::string& id = fields[id_index];
  const std::string& file_id = fields[id_index + 1];
  // A student's own name for a file, such as exercise_4_2_final.cpp, may have this form too.
  const bool is_exercise_number = id.size() <= 2 && (file_id.size() == 1 || file_id[0] == '0');
  const bool is_upload =
      id_index + 2 < std::ssize(fields) && is_decimal_number(file_id) && !is_exercise_number;
  if (!is_upload && file_id != "text.html" && file_id != "link.html") return std::nullopt;

  Fields name(fields.begin(), fields.begin() + id_index);
  const bool is_anonymous = name == Fields{"anon"} || name == Fields{"LATE", "anon"};
  if (!is_anonymous && !is_decimal_number(id)) return std::nullopt;
  if (is_anonymous) name.pop_back();
  const bool is_late = !name.empty() && name.back() == "LATE";
  if (is_late) name.pop_back();
  return PlatformName{
      {id, join_strings(name, "_"), is_late, Platform::canvas},
      join_strings({fields.begin() + id_index + (is_upload ? 2 : 1), fields.end()}, "_")};
}

}  // namespace

std::optional<PlatformName> parse_moodle_name(const std::string& file_name) {
  constexpr std::string_view marker = "_assignsubmission_";
  const std::size_t marker_index = file_name.find(marker);
  if (marker_index == std::string::npos) return std::nullopt;
  PlatformName result{{.name = file_name.substr(0, marker_index), .platform = Platform::moodle}};
  Student& student = result.student;
  const std::size_t separator_index = student.name.rfind('_');
  // The default group of a group assignment has no id.
  if (separator_index != std::string::npos) {
    student.id = student.name.substr(separator_index + 1);
    student.name.resize(separator_index);
  }
  const std::size_t plugin_end = file_name.find('_', marker_index + marker.size());
  if (plugin_end != std::string::npos) result.original_name = file_name.substr(plugin_end + 1);
  return result;
}

std::optional<PlatformName> parse_platform_name(const std::string& file_name,
                                                const std::set<std::string>& roster_ids) {
  if (!file_name.contains('_')) return std::nullopt;
  if (auto name = parse_moodle_name(file_name)) return name;
  const auto fields = file_name | std::views::split('_') | std::ranges::to<Fields>();
  std::vector<PlatformName> readings;
  for (std::ptrdiff_t id_index = 1; id_index + 1 < std::ssize(fields); ++id_index) {
    if (auto reading = parse_canvas_fields(fields, id_index)) readings.push_back(*reading);
  }
  if (readings.empty()) return std::nullopt;
  // Canvas removes `_N_` from a name, but not a final `_N` as in team_7. So only the first two
  // readings are possible. Names are lowercased, so LATE always precedes the id.
  const Student& first = readings[0].student;
  if (readings.size() == 1 || first.is_late ||
      readings[1].student.name != first.name + '_' + first.id)
    return readings[0];
  // A short number after the file id starts the original name, as in 10_1.cpp.
  if (readings[0].original_name.find('_') < 3) return readings[0];
  const Student& second = readings[1].student;
  if (roster_ids.contains(second.id)) return readings[1];
  const bool is_name_suffix = first.id.size() < 3 && !roster_ids.contains(first.id);
  return readings[is_name_suffix ? 1 : 0];
}

}  // namespace cyclic::lab
