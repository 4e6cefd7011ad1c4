#pragma once

#include "course/lab/grading/submission.hpp"

namespace cyclic::lab {

/// One student of a roster. A field is empty if the roster has no such column.
struct RosterEntry {
  Student student;             ///< The id, the name, and lateness if the roster shows it.
  std::string sis_id;          ///< The institution's number for the student.
  std::string login;           ///< A user name.
  std::string email;           ///< An email address.
  std::string section;         ///< Canvas's section.
  std::string group;           ///< The group of a Moodle group assignment.
  std::string grade_modified;  ///< Moodle's "Last modified (grade)".
  bool is_excused = false;     ///< Whether Canvas excuses the student from the assignment.
};

/// A class list.
struct Roster {
  Platform platform = Platform::none;  ///< Whose ids the entries have.
  std::vector<RosterEntry> entries;    ///< In the file's order.
  std::string assignment;              ///< The header of the assignment's column in Canvas.
  std::optional<double> max_grade;     ///< The assignment's points on the platform, if known.
};

/// Reads a Canvas gradebook export, a Moodle grading worksheet, or a CSV file of ids and names.
/// @param assignment The assignment's title in Canvas; may be empty.
/// @throws Error that names the file, the line and the cause if it is none of these, or if a Canvas
/// export has no `assignment`.
Roster read_roster(const fs::path& path, const std::string& assignment);

/// Puts `submissions` in the order of `roster`, so that index i is entry i's: with the roster's id
/// and name, and absent if the student submitted nothing. Those that match no entry follow, and are
/// added to `warnings`. Sets the platform of a plain roster whose ids are those of a download.
void match_roster(Roster& roster, std::vector<Submission>& submissions,
                  std::vector<std::string>& warnings);

}  // namespace cyclic::lab
