// Entries are read into memory, never extracted to their paths, so none can overwrite a file.
#include "course/lab/grading/submitted_files.hpp"

#include <unistd.h>

#include <algorithm>
#include <format>
#include <fstream>
#include <map>
#include <set>

#include "course/archive/extract_archive.hpp"
#include "course/lab/grading/platform_names.hpp"
#include "course/lab/grading/text.hpp"
#include "cyclic/layout/error.hpp"
#include "lab/files.hpp"
#include "lab/process.hpp"

namespace cyclic::lab {
namespace {

// docs/instructors/submissions.md states these limits, and those of ExtractionBudget.
constexpr std::size_t max_file_size = 1 << 20;
constexpr std::size_t max_student_text_size = 64 << 20;
constexpr int max_archive_depth = 6;
constexpr ExtractionBudget download_budget{.max_byte_count = std::uint64_t{32} << 30,
                                           .max_entry_count = 1'000'000};

FileKind get_file_kind(const fs::path& path) {
  static const std::set<std::string> sources{".cpp", ".cc", ".cxx", ".c++", ".c"};
  static const std::set<std::string> texts{"", ".txt", ".h", ".hpp"};
  static const std::set<std::string> archives{".zip", ".tar", ".tgz", ".gz",  ".txz", ".xz",
                                              ".tbz", ".bz2", ".zst", ".rar", ".7z"};
  const std::string extension = convert_to_lowercase(path.extension());
  if (sources.contains(extension)) return FileKind::source;
  if (extension == ".txt" && get_file_kind(path.stem()) == FileKind::source)
    return FileKind::source;
  if (archives.contains(extension)) return FileKind::archive;
  const bool is_backup = extension.starts_with(".cpp") || extension == ".bak";
  return texts.contains(extension) || is_backup ? FileKind::text : FileKind::other;
}

bool is_hidden(const fs::path& path) {
  return std::ranges::any_of(path, [](const fs::path& component) {
    return component.native().starts_with('.') || component == "__MACOSX" ||
           component == "CMakeFiles";
  });
}

// Identifies the student whom a platform's name in `path` refers to; empty if there is none.
std::string find_owner(const fs::path& path) {
  for (const fs::path& component : path) {
    if (const auto name = parse_platform_name(component))
      return name->student.name + '_' + name->student.id;
  }
  return "";
}

class FileCollector {
 public:
  explicit FileCollector(fs::path root) : root_(std::move(root)) {}

  void add_directory(const fs::path& relative_path) {
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(root_ / relative_path, error)) {
      const fs::path path = relative_path / entry.path().filename();
      if (is_hidden(path)) continue;
      if (!fs::is_directory(entry.symlink_status())) {
        add_disk_file(path, entry.symlink_status());
      } else if (access((entry.path() / output_manifest_name).c_str(), F_OK) != 0) {
        add_directory(path);
      }
    }
    if (error) {
      SubmittedFile& directory = files[add_file(relative_path)];
      directory.kind = FileKind::archive;
      directory.error =
          std::format("cannot list {}: {}", directory.full_path.string(), error.message());
    }
  }

  void add_disk_file(const fs::path& relative_path, fs::file_status status) {
    const fs::path disk_path = root_ / relative_path;
    // Some archives from Windows unpack into names with backslashes.
    std::string name = relative_path;
    std::ranges::replace(name, '\\', '/');
    if (fs::path(name).has_parent_path() && is_hidden(name)) return;
    const std::size_t index = add_file(fs::path(name).relative_path());
    if (!fs::is_regular_file(status)) {
      set_error(index, "is a link or a device. Submit the file itself.");
    } else if (access(disk_path.c_str(), R_OK) != 0) {
      set_error(index, "is not readable by the grader's account.");
    } else if (files[index].kind == FileKind::archive) {
      expand_archive(index, disk_path, 1);
    } else if (files[index].kind != FileKind::other) {
      set_text(index, read_file(disk_path, 0, max_file_size + 1));
    }
  }

  std::vector<SubmittedFile> files;

 private:
  struct StudentUsage {
    ExtractionBudget budget;
    std::map<FileKind, std::size_t> text_sizes;  // So that other text never displaces a source.
  };

  std::size_t add_file(const fs::path& path) {
    nap(std::chrono::milliseconds(0));
    files.push_back({path, root_ / path, get_file_kind(path)});
    return files.size() - 1;
  }

  void set_error(std::size_t index, const std::string& reason) {
    files[index].error = files[index].path.string() + ' ' + reason;
  }

  void set_text(std::size_t index, std::string bytes) try {
    require(bytes.size() <= max_file_size, "it is larger than ", max_file_size >> 20, " MiB");
    std::string text = decode_text(std::move(bytes));
    require(!text.contains('\0'), "it contains zero bytes. Save it as plain text in UTF-8");
    std::size_t& text_size = usages_[find_owner(files[index].path)].text_sizes[files[index].kind];
    require(text_size + text.size() <= max_student_text_size, "the submission has more than ",
            max_student_text_size >> 20, " MiB of text");
    text_size += text.size();
    files[index].text = std::move(text);
  } catch (const Error& error) {
    set_error(index, std::format("cannot be read: {}.", error.what()));
  }

  void expand_archive(std::size_t index, const fs::path& disk_path, int depth) {
    const fs::path path = files[index].path;
    const std::string owner = find_owner(path);
    std::set<std::string> entry_owners;  // Those that differ from `owner`.
    try {
      require(depth <= max_archive_depth, "archive ", path.string(), " is nested more than ",
              max_archive_depth, " levels deep");
      ArchiveReader reader(disk_path, RawFormat::accept, path);
      while (std::optional<ArchiveEntry> entry = reader.read_next_entry()) {
        if (reader.is_raw()) {
          require(reader.has_compression_filter(), path.string(), " is not an archive");
          entry->path = path.stem();
        }
        const fs::path entry_path = validate_entry_path(*entry, path.string());
        const std::string entry_owner = find_owner(path / entry_path);
        if (entry_owner == owner) {
          add_entry(reader, *entry, path, entry_path, depth);
          continue;
        }
        entry_owners.insert(entry_owner);
        download_usage_.consume(1, entry->size.value_or(0), path.string());
        try {
          add_entry(reader, *entry, path, entry_path, depth);
        } catch (const Error& error) {  // Only this student's row is affected.
          SubmittedFile& file = files[add_file(path / entry_path)];
          file.kind = FileKind::archive;
          file.error = std::format("{} was refused: {}", entry_path.string(), error.what());
        }
      }
    } catch (const Error& error) {
      if (entry_owners.size() > 1) throw;
      files.resize(index + 1);
      files[index].error = error.what();
    }
  }

  void add_entry(ArchiveReader& reader, const ArchiveEntry& entry, const fs::path& archive_path,
                 const fs::path& entry_path, int depth) {
    const fs::path path = archive_path / entry_path;
    const bool is_listed = entry.type != EntryType::directory && !is_hidden(entry_path);
    const FileKind kind = is_listed ? get_file_kind(path) : FileKind::other;
    std::string bytes;
    std::optional<Scratch> scratch;
    std::ofstream nested_archive;
    if (kind == FileKind::archive)
      nested_archive.open(scratch.emplace().path() / "archive", std::ios::binary);
    read_entry_data(reader, entry, usages_[find_owner(path)].budget, [&](std::string_view chunk) {
      nap(std::chrono::milliseconds(0));
      if (kind == FileKind::archive) {
        nested_archive << chunk;
      } else if (kind != FileKind::other && bytes.size() <= max_file_size) {
        bytes += chunk;
      }
    });
    if (!is_listed) return;

    const std::size_t index = add_file(path);
    if (entry.type == EntryType::other) {
      set_error(index, "is a link or a device. Submit the file itself.");
    } else if (kind == FileKind::archive) {
      nested_archive.close();
      // Not an Error, which would count against the student.
      if (!nested_archive) throw std::runtime_error("cannot write to " + scratch->path().string());
      expand_archive(index, scratch->path() / "archive", depth + 1);
    } else if (kind != FileKind::other) {
      set_text(index, std::move(bytes));
    }
  }

  fs::path root_;
  std::map<std::string, StudentUsage> usages_;  // By owner.
  ExtractionBudget download_usage_ = download_budget;
};

}  // namespace

std::vector<SubmittedFile> read_submitted_files(const fs::path& argument) {
  const bool is_directory = fs::is_directory(argument);
  FileCollector collector(is_directory ? fs::canonical(argument)
                                       : fs::canonical(fs::absolute(argument).parent_path()));
  if (is_directory) {
    collector.add_directory("");
  } else {
    collector.add_disk_file(argument.filename(), fs::status(argument));
  }
  std::ranges::stable_sort(collector.files, {}, &SubmittedFile::path);
  return std::move(collector.files);
}

}  // namespace cyclic::lab
