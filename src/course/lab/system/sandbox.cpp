#include "course/lab/system/sandbox.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <format>
#include <map>
#include <mutex>
#include <set>

#include "cyclic/layout/error.hpp"
#include "lab/files.hpp"
#include "lab/process.hpp"

namespace cyclic::lab {
namespace {

constexpr std::size_t max_temporary_directory_size = 128 << 20;
constexpr rlim_t max_process_count = 4096;

// bubblewrap's options for each mount point. A path sorts after its ancestors, which is the order
// in which they must be mounted.
using MountTable = std::map<fs::path, Command>;

std::string get_variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::string query_compiler(const std::string& option) {
  return lines_of(capture({config().compiler, option}).output).at(0);
}

std::set<fs::path> find_tool_directories() {
  std::set<fs::path> directories{"/bin", "/usr/bin"};
  for (const fs::path tool :
       {config().compiler, config().mpiexec[0], config().nm, config().addr2line}) {
    directories.insert(tool.parent_path());
    directories.insert(fs::weakly_canonical(tool).parent_path());
  }
  return directories;
}

// An installation prefix can be /usr/local or a home directory, so it is never mounted whole.
std::set<fs::path> find_toolchain_paths() {
  std::set<fs::path> paths{"/etc/ld.so.cache", "/etc/alternatives", "/etc/hosts",
                           "/sys/devices/system/cpu"};
  const std::string target = query_compiler("-dumpmachine");
  std::set<fs::path> prefixes;
  for (const fs::path& directory : find_tool_directories())
    prefixes.insert(directory.parent_path());
  // The compiler may be a wrapper script. GCC itself is PREFIX/libexec/gcc/TARGET/VERSION/cc1plus.
  const fs::path compiler_proper = fs::weakly_canonical(query_compiler("-print-prog-name=cc1plus"));
  prefixes.insert(fs::weakly_canonical(compiler_proper.parent_path() / "../../../.."));
  for (const fs::path& prefix : prefixes) {
    for (const char* name : {"bin", "include", "lib", "lib64", "libexec", "etc/openmpi",
                             "share/openmpi", "share/pmix", "share/prte", target.c_str()}) {
      paths.insert(prefix / name);
    }
  }
  for (const std::string& directory : config().system_folders + config().mpi_folders)
    paths.insert(fs::path(directory).lexically_normal());
  std::erase_if(paths, [](const fs::path& path) { return !fs::exists(path); });
  return paths;
}

rlim_t get_process_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_NPROC, &limit);
  return std::min(limit.rlim_max, max_process_count);
}

// The closest mount point above `path`, or end().
MountTable::const_iterator find_parent_mount(const MountTable& table, fs::path path) {
  while (path.has_relative_path()) {
    path = path.parent_path();
    if (const auto mount = table.find(path); mount != table.end()) return mount;
  }
  return table.end();
}

void add_read_only(MountTable& table, const fs::path& path) {
  const auto parent = find_parent_mount(table, path);
  if (parent == table.end() || parent->second[0] != "--ro-bind")
    table.try_emplace(path, Command{"--ro-bind", path, path});
}

void add_temporary(MountTable& table, const fs::path& path) {
  table[path] = {"--size", std::to_string(max_temporary_directory_size), "--tmpfs", path};
}

MountTable make_toolchain_mounts() {
  MountTable table{{"/proc", {"--proc", "/proc"}}, {"/dev", {"--dev", "/dev"}}};
  add_temporary(table, "/tmp");
  add_temporary(table, "/dev/shm");
  const std::set<fs::path> toolchain = find_toolchain_paths();
  // An empty directory covers each private one that a toolchain directory contains, under every
  // name that it has: /lib is often a link to /usr/lib.
  for (const fs::path& directory : {config().source, config().build, course_folder(),
                                    fs::temp_directory_path(), fs::path(get_variable("HOME"))}) {
    std::error_code error;
    const fs::path real_directory = fs::canonical(directory, error);
    if (error) continue;
    for (const fs::path& path : toolchain) {
      const fs::path relative = real_directory.lexically_relative(fs::canonical(path));
      if (relative != "." && *relative.begin() != "..") add_temporary(table, path / relative);
    }
  }
  for (const fs::path& path : toolchain) add_read_only(table, path);
  return table;
}

// Process 1 of a sandbox is bubblewrap, and /proc shows its environment, so `env -i` must start it.
Command make_environment() {
  std::string search_path;
  for (const fs::path& directory : find_tool_directories()) {
    if (directory != "/bin" && directory != "/usr/bin") search_path += directory.string() + ':';
  }
  Command command{"env", "-i", "PATH=" + search_path + "/usr/bin:/bin", "HOME=/tmp"};
  if (const std::string path = get_variable("LD_LIBRARY_PATH"); !path.empty())
    command.push_back("LD_LIBRARY_PATH=" + path);
  for (const std::string& line : lines_of(read_source_text(config().source / "cmake/launch.env"))) {
    if (!line.empty() && !line.starts_with('#')) command.push_back(line);
  }
  return command;
}

// The path of bubblewrap, or an empty string.
const std::string& find_bubblewrap() {
  static const std::string program = [] {
    const Captured found = capture({"sh", "-c", "command -v bwrap"});
    const fs::path beside_compiler = fs::path(config().compiler).replace_filename("bwrap");
    if (found.status == 0) return lines_of(found.output).at(0);
    return fs::exists(beside_compiler) ? beside_compiler.string() : "";
  }();
  return program;
}

const Captured& probe_sandbox() {
  static const Captured result =
      find_bubblewrap().empty()
          ? Captured{EXIT_FAILURE, "bubblewrap (bwrap) is not on PATH\n"}
          : capture(make_sandbox_prefix(SandboxMounts{}) + Command{config().compiler, "--version"});
  return result;
}

}  // namespace

Command make_sandbox_prefix(const std::optional<SandboxMounts>& mounts) {
  if (!mounts) return {};
  static const MountTable toolchain_mounts = make_toolchain_mounts();
  static const Command environment = make_environment();
  MountTable table = toolchain_mounts;
  for (const fs::path& path : mounts->temporary) add_temporary(table, path);
  for (const fs::path& path : mounts->writable) table[path] = {"--bind", path, path};
  for (const fs::path& path : mounts->read_only) add_read_only(table, path);

  Command command = environment + Command{find_bubblewrap(),   "--unshare-all", "--unshare-user",
                                          "--disable-userns",  "--cap-drop",    "ALL",
                                          "--die-with-parent", "--hostname",    "localhost",
                                          "--chdir",           "/tmp"};
  for (const auto& [path, options] : table) command.append_range(options);
  // These two are file systems in memory with no size limit.
  return command + Command{"--remount-ro",
                           "/",
                           "--remount-ro",
                           "/dev",
                           "prlimit",
                           "--core=0",
                           std::format("--fsize={}", max_sandbox_file_size),
                           std::format("--nproc={}", get_process_limit()),
                           "--"};
}

std::vector<fs::path> find_shared_libraries(const fs::path& program) {
  static std::mutex mutex;
  static std::map<fs::path, std::vector<fs::path>> cache;
  const std::scoped_lock lock(mutex);
  if (cache.contains(program)) return cache[program];
  const Captured listing = capture({"ldd", program});
  require(listing.status == 0, "ldd failed on ", program.string(), ": ", listing.output);
  std::vector<fs::path> libraries;
  for (const std::string& line : lines_of(listing.output)) {  // NAME => PATH (ADDRESS)
    const std::size_t arrow = line.find("=> /");
    if (arrow == std::string::npos) continue;
    const fs::path path = line.substr(arrow + 3, line.rfind(" (") - arrow - 3);
    libraries.push_back(path.lexically_normal());
  }
  return cache[program] = libraries;
}

bool can_start_sandbox() { return probe_sandbox().status == 0; }

void require_sandbox() {
  require(can_start_sandbox(), "the sandbox for answers cannot start: ", probe_sandbox().output,
          "Install bubblewrap 0.8 or newer and allow unprivileged user namespaces, as "
          "docs/instructors/sandbox.md describes.\nIn a disposable container or virtual machine "
          "that holds nothing private, grade with --already-isolated.");
}

}  // namespace cyclic::lab
