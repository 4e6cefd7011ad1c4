#pragma once

#include <optional>
#include <set>
#include <string>

namespace cyclic::lab {

/// The learning platform that issued an id.
enum class Platform { none, canvas, moodle };

/// Whose work a submission is.
struct Student {
  /// Canvas's user id or anonymous id, Moodle's participant id or group id, or a roster's id.
  std::string id;
  std::string name;                    ///< Empty in an anonymous Canvas download.
  bool is_late = false;                ///< Whether the platform marks the submission as late.
  Platform platform = Platform::none;  ///< Which kind of id it is.
};

/// The parts of a file or directory name in a bulk download.
struct PlatformName {
  Student student;            ///< Who submitted it.
  std::string original_name;  ///< As the student uploaded it; empty for a Moodle directory.
};

/// Parses `FULL NAME_ID_assignsubmission_PLUGIN[_[ORIGINAL]]`, as Moodle's
/// mod/assign/classes/downloader.php writes it.
std::optional<PlatformName> parse_moodle_name(const std::string& file_name);

/// Parses Moodle's form, or those of Canvas's lib/content_zipper.rb: `NAME_[LATE_]USERID` or
/// `[LATE_]anon_ID`, then `_FILEID_ORIGINAL`, `_text.html` or `_link.html`. Where numbers in NAME
/// or ORIGINAL allow several readings, one whose user id is in `roster_ids` is chosen.
std::optional<PlatformName> parse_platform_name(const std::string& file_name,
                                                const std::set<std::string>& roster_ids = {});

}  // namespace cyclic::lab
