#include "course/lab/grading/submission.hpp"

#include <algorithm>
#include <format>
#include <map>

#include "course/lab/grading/text.hpp"
#include "cyclic/layout/error.hpp"

namespace cyclic::lab {
namespace {

std::string format_label(const Student& student) {
  if (student.id.empty()) return student.name;
  return (student.name.empty() ? "anon" : student.name) + '_' + student.id;
}

// A file of a bulk download, with its paths as that student's submission has them.
struct OwnedFile {
  Student student;
  fs::path path;       // From the component that names the student.
  fs::path full_path;  // With the student's own name for that component.
};

using Owners = std::vector<std::optional<OwnedFile>>;  // One for each file of an argument.

// Uses the outermost platform's name in the path, after the first `skip_count` of them.
std::optional<OwnedFile> assign_owner(const SubmittedFile& file,
                                      const std::set<std::string>& roster_ids, int skip_count) {
  const std::vector<fs::path> components(file.full_path.begin(), file.full_path.end());
  const auto relative_length = std::ranges::distance(file.path);
  for (auto component = components.begin(); component != components.end(); ++component) {
    // A shell glob can name the files inside Moodle's directories. Canvas's form is too common
    // to be sought in the directories above an argument.
    const bool is_in_argument = components.end() - component <= relative_length;
    const auto name = is_in_argument ? parse_platform_name(*component, roster_ids)
                                     : parse_moodle_name(*component);
    if (!name || skip_count-- > 0) continue;
    OwnedFile result{name->student, *component, fs::path("/") / name->original_name};
    while (++component != components.end()) {
      result.path /= *component;
      result.full_path /= *component;
    }
    return result;
  }
  return std::nullopt;
}

std::size_t count_students(const Owners& owners) {
  std::set<std::string> labels;
  for (const auto& owner : owners) {
    if (owner) labels.insert(format_label(owner->student));
  }
  return labels.size();
}

bool has_moodle_name(const Owners& owners) {
  return std::ranges::any_of(owners, [](const auto& owner) {
    return owner && owner->student.platform == Platform::moodle;
  });
}

// Returns no owners if `argument` is one student's own directory or archive.
Owners assign_owners(const Submission& argument, const std::set<std::string>& roster_ids,
                     bool is_only_argument) {
  Owners outer;
  Owners inner;
  bool has_other_source = false;
  for (const SubmittedFile& file : argument.files) {
    outer.push_back(assign_owner(file, roster_ids, 0));
    inner.push_back(assign_owner(file, roster_ids, 1));
    has_other_source |= !outer.back() && file.kind == FileKind::source;
  }
  if (count_students(outer) == 0) return {};
  if (count_students(outer) > 1 || has_moodle_name(outer)) return outer;
  // A single Canvas name may be a coincidence: the download's own name, as in
  // CS_267_2027_lab.zip, or a student's choice.
  if (has_moodle_name(inner) || count_students(inner) > 1) return inner;
  const bool is_download =
      !has_other_source && (is_only_argument || !fs::is_directory(argument.label));
  return is_download ? outer : Owners{};
}

}  // namespace

Submission read_single_submission(const std::string& argument) {
  Submission submission{.label = argument};
  while (submission.label.size() > 1 && submission.label.ends_with('/'))
    submission.label.pop_back();
  fs::path name = fs::path(submission.label).filename();
  try {
    if (fs::exists(submission.label)) {
      submission.files = read_submitted_files(submission.label);
      if (!fs::is_directory(submission.label)) name = name.stem();
      if (name.extension() == ".tar") name = name.stem();
    } else {
      submission.absence_reason = "There is no such file or directory. Is the argument mistyped?";
    }
  } catch (const fs::filesystem_error& error) {
    submission.files = {{.path = name, .kind = FileKind::archive, .error = error.what()}};
  }
  submission.student = {.id = name, .name = name};
  return submission;
}

std::vector<Submission> read_submissions(const std::vector<std::string>& arguments,
                                         const std::set<std::string>& roster_ids,
                                         std::vector<std::string>& warnings) {
  std::vector<Submission> submissions;
  std::set<std::string> seen_arguments;
  std::map<std::pair<Platform, std::string>, std::size_t> index_by_student;
  for (const std::string& name : arguments) {
    Submission argument = read_single_submission(name);
    if (!seen_arguments.insert(argument.label).second) continue;
    if (arguments.size() == 1 && fs::is_regular_file(argument.label) && !argument.files.empty()) {
      const SubmittedFile& file = argument.files.front();
      require(file.kind != FileKind::archive || file.error.empty(), sanitize_line(file.error));
    }
    const Owners owners = assign_owners(argument, roster_ids, arguments.size() == 1);
    if (owners.empty()) {
      // An empty Moodle directory, or a Canvas archive that was unpacked in place.
      if (const auto parsed = parse_platform_name(argument.student.name, roster_ids))
        argument.student = parsed->student;
      submissions.push_back(std::move(argument));
      continue;
    }

    std::vector<std::string> stray_files;
    for (std::size_t index = 0; index < owners.size(); ++index) {
      SubmittedFile& file = argument.files[index];
      if (!owners[index]) {
        if (file.kind != FileKind::archive || !file.error.empty())
          stray_files.push_back(file.error.empty() ? file.path.string() : file.error);
        continue;
      }
      const auto& [student, path, full_path] = *owners[index];
      const auto [entry, is_new] = index_by_student.try_emplace(
          {student.platform, format_label(student)}, submissions.size());
      if (is_new) submissions.push_back({format_label(student), student});
      Submission& submission = submissions[entry->second];
      submission.student.is_late |= student.is_late;
      file.path = path;
      file.full_path = full_path;
      submission.files.push_back(std::move(file));
    }
    if (!stray_files.empty()) {
      warnings.push_back(std::format("{}: these files belong to no student, and were not graded:{}",
                                     argument.label, format_list(stray_files)));
    }
  }
  return submissions;
}

}  // namespace cyclic::lab
