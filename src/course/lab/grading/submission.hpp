#pragma once

#include "course/lab/grading/platform_names.hpp"
#include "course/lab/grading/submitted_files.hpp"

namespace cyclic::lab {

/// One student's files.
struct Submission {
  std::string label;                 ///< The argument, or `NAME_ID` in a bulk download.
  Student student;                   ///< Outside a bulk download, the argument's file name.
  std::vector<SubmittedFile> files;  ///< Their `full_path` has no platform's prefix.
  std::string absence_reason;        ///< Why there is no submission at all; otherwise empty.
};

/// Reads `argument` as one student's submission, whatever its files are called.
Submission read_single_submission(const std::string& argument);

/// Reads the arguments of `./lab grade`, and returns one submission for each student, in order of
/// appearance. An argument is either one student's, or all or part of a Canvas or Moodle download.
/// @param roster_ids Resolves ambiguous Canvas names; may be empty.
/// @param warnings Receives the files of a download that belong to no student.
/// @throws Error if a download, or the only argument, is a corrupt or refused archive.
std::vector<Submission> read_submissions(const std::vector<std::string>& arguments,
                                         const std::set<std::string>& roster_ids,
                                         std::vector<std::string>& warnings);

}  // namespace cyclic::lab
