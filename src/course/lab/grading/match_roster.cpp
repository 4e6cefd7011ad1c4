#include <algorithm>
#include <format>
#include <map>

#include "course/lab/grading/roster.hpp"
#include "course/lab/grading/text.hpp"

namespace cyclic::lab {
namespace {

// The keys of a name: its words run together, starting from each one. "Ada Lovelace" thus shares a
// key with "Lovelace, Ada" and with Canvas's "lovelaceada".
std::set<std::string> make_name_keys(const std::string& name) {
  std::vector<std::string> words = split_words(name);
  constexpr std::size_t max_key_count = 12;
  std::set<std::string> keys;
  for (std::size_t count = std::min(words.size(), max_key_count); count > 0; --count) {
    keys.insert(join_strings(words, ""));
    std::ranges::rotate(words, words.begin() + 1);
  }
  return keys;
}

// Whether two spellings might be one person's name: a word of `roster_name` occurs in the other.
bool are_names_compatible(const std::string& submitted_name, const std::string& roster_name) {
  const std::string name = normalize_name(submitted_name);
  if (name.empty() || name == "participant" || roster_name.empty()) return true;  // Anonymous.
  return std::ranges::any_of(split_words(roster_name),
                             [&](const std::string& word) { return name.contains(word); });
}

// A spreadsheet drops the leading zeros of an id.
std::string normalize_id(const std::string& id) {
  if (!is_decimal_number(id)) return join_strings(split_words(id), ".");
  return id.substr(std::min(id.find_first_not_of('0'), id.size() - 1));
}

// The indices of a roster's entries, by each thing that can identify one.
class RosterIndex {
 public:
  using Indices = std::set<std::size_t>;

  explicit RosterIndex(const Roster& roster) : platform_(roster.platform) {
    for (std::size_t index = 0; index < roster.entries.size(); ++index) {
      const RosterEntry& entry = roster.entries[index];
      by_id_[normalize_id(entry.student.id)].insert(index);
      for (const std::string& alias :
           {entry.sis_id, entry.login, entry.email, entry.email.substr(0, entry.email.find('@'))})
        by_alias_[normalize_id(alias)].insert(index);
      for (const std::string& key : make_name_keys(entry.student.name)) by_name_[key].insert(index);
      by_group_[normalize_name(entry.group)].insert(index);
    }
  }

  // Moodle names a group's submission by the group's id, which may equal some participant's.
  [[nodiscard]] Indices find_group(const Student& student) const {
    if (platform_ != Platform::moodle || student.platform != Platform::moodle) return {};
    return look_up(by_group_, normalize_name(student.name));
  }

  [[nodiscard]] Indices find_by_id(const Student& student) const {
    const bool is_other_platform = student.platform != Platform::none &&
                                   platform_ != Platform::none && student.platform != platform_;
    return is_other_platform ? Indices{} : look_up(by_id_, normalize_id(student.id));
  }

  [[nodiscard]] Indices find_by_name(const Student& student) const {
    const Indices indices = look_up(by_alias_, normalize_id(student.name));
    return indices.empty() ? look_up(by_name_, normalize_name(student.name)) : indices;
  }

 private:
  using Index = std::map<std::string, Indices>;

  static Indices look_up(const Index& index, const std::string& key) {
    const auto found = index.find(key);
    return key.empty() || found == index.end() ? Indices{} : found->second;
  }

  Platform platform_;
  Index by_id_, by_alias_, by_name_, by_group_;
};

// For each entry of `roster`, the indices of the submissions that match it.
std::vector<std::vector<std::size_t>> find_matches(Roster& roster,
                                                   const std::vector<Submission>& submissions,
                                                   std::vector<std::string>& warnings) {
  const RosterIndex index(roster);
  const auto is_matched_by_id = [&](const Student& student) {
    return std::ranges::any_of(index.find_by_id(student), [&](std::size_t entry_index) {
      return are_names_compatible(student.name, roster.entries[entry_index].student.name);
    });
  };
  for (const Submission& submission : submissions) {
    // A plain roster may number its students, and Moodle's ids are small enough to collide with
    // that.
    const Student& student = submission.student;
    const bool has_same_ids = student.platform == Platform::canvas
                                  ? !index.find_by_id(student).empty()
                                  : is_matched_by_id(student);
    if (roster.platform == Platform::none && has_same_ids) roster.platform = student.platform;
  }

  std::vector<std::vector<std::size_t>> matches(roster.entries.size());
  for (std::size_t submission_index = 0; submission_index < submissions.size();
       ++submission_index) {
    const Student& student = submissions[submission_index].student;
    const bool has_roster_id =
        student.platform != Platform::none && student.platform == roster.platform;
    RosterIndex::Indices entries = index.find_group(student);
    if (entries.empty()) {
      if (has_roster_id || student.platform == Platform::none) entries = index.find_by_id(student);
      // With the roster's own kind of id, an equal name under another id is another student.
      if (entries.empty() && !has_roster_id) entries = index.find_by_name(student);
      if (entries.size() > 1) entries.clear();
      if (has_roster_id && !entries.empty() && !is_matched_by_id(student)) {
        warnings.push_back(std::format(
            "{}: the roster has this id for {}, who gets the grade. If it is a group's, enter it "
            "for the other members too.",
            submissions[submission_index].label, roster.entries[*entries.begin()].student.name));
      }
    }
    for (const std::size_t entry_index : entries) matches[entry_index].push_back(submission_index);
  }
  return matches;
}

}  // namespace

void match_roster(Roster& roster, std::vector<Submission>& submissions,
                  std::vector<std::string>& warnings) {
  const std::vector<std::vector<std::size_t>> matches = find_matches(roster, submissions, warnings);
  std::vector<Submission> ordered;
  std::vector<bool> is_matched(submissions.size());
  for (std::size_t entry_index = 0; entry_index < matches.size(); ++entry_index) {
    const Student& student = roster.entries[entry_index].student;
    const std::string label = student.name.empty() ? student.id : student.name + '_' + student.id;
    Submission& merged = ordered.emplace_back(
        Submission{.label = label, .student = student, .absence_reason = "Nothing was submitted."});
    // Several submissions of one student are merged, so that differing answers are ambiguous.
    std::vector<std::string> labels;
    for (const std::size_t index : matches[entry_index]) {
      const Submission& submission = submissions[index];
      is_matched[index] = true;
      labels.push_back(submission.label);
      merged.files.append_range(submission.files);
      merged.student.is_late |= submission.student.is_late;
      if (merged.student.name.empty()) merged.student.name = submission.student.name;
      if (!merged.absence_reason.empty()) merged.absence_reason = submission.absence_reason;
    }
    if (labels.size() == 1 && roster.entries[entry_index].group.empty()) merged.label = labels[0];
    if (labels.size() > 1)
      warnings.push_back(label + ": these submissions were graded as one:" + format_list(labels));
  }
  for (std::size_t index = 0; index < submissions.size(); ++index) {
    if (is_matched[index]) continue;
    warnings.push_back(submissions[index].label +
                       ": matches no single row of the roster, and is in no file for import.");
    ordered.push_back(std::move(submissions[index]));
  }
  submissions = std::move(ordered);
}

}  // namespace cyclic::lab
