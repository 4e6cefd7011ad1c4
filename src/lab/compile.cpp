#include "lab/compile.hpp"

#include <format>
#include <future>
#include <ranges>

#include "course/lab/checking/compile_error.hpp"
#include "course/lab/checking/given_headers.hpp"
#include "course/lab/checking/precompiled_header.hpp"
#include "course/lab/system/content_hash.hpp"
#include "course/lab/system/sandbox.hpp"
#include "cyclic/layout/error.hpp"
#include "lab/files.hpp"
#include "lab/process.hpp"
#include "lab/rules.hpp"

namespace cyclic::lab {
namespace {

Command make_compiler_command() {
  Command command{config().compiler,       "-std=c++23",        "-fPIC", "-g1",
                  "-D_GLIBCXX_ASSERTIONS", "-fsanitize=address"};
  for (const std::string& folder : config().mpi_folders) command.push_back("-isystem" + folder);
  for (const std::string& macro : config().mpi_macros) command.push_back("-D" + macro);
  return command + config().warnings;
}

Command make_answer_compiler_command(const CompileOptions& options) {
  // Variables that are never set hold the poison byte, so they fail the same way every time.
  Command command = make_compiler_command() +
                    Command{"-fsanitize=undefined",      "-fno-sanitize=vptr",
                            "-fno-sanitize-recover=all", "-ftrivial-auto-var-init=pattern",
                            "-Werror=return-type",       "-Wno-unused-parameter",
                            "-fdiagnostics-color=never"};
  if (options.for_debugger) command.emplace_back("-g");
  if (options.warnings_are_errors) command.emplace_back("-Werror");
  return command;
}

// Copies the answer and the given headers to their usual paths below `root`, so that the compiler
// sees the same files at home as at the grader. Returns the answer's copy.
fs::path copy_sources(const Exercise& exercise, const fs::path& answer, const fs::path& root) {
  const fs::path directory = root / "exercises" / exercise.id;
  for (const fs::path& header : find_given_headers(exercise.folder)) {
    const fs::path name = header.lexically_relative(exercise.folder.lexically_normal());
    write_file((directory / name).lexically_normal(), read_file(header));
  }
  write_file(directory / answer.filename(), read_file(answer));
  return directory / answer.filename();
}

// Runs the compiler or another tool that writes only in `directory`, and reads `inputs` too.
Captured run_tool(const Command& command, const fs::path& directory,
                  const std::vector<fs::path>& inputs, const CompileOptions& options) {
  std::optional<SandboxMounts> mounts;
  if (options.sandboxed) mounts = {.read_only = inputs, .writable = {directory}};
  // An endless template or include must not take all of the machine's memory or disk.
  const Command limits{"sh", "-c",
                       std::format("ulimit -v 1000000 2>/dev/null; ulimit -f {} 2>/dev/null; "
                                   "LC_ALL=C exec \"$@\"",
                                   max_sandbox_file_size / 512),
                       "sh"};
  // A compiler that is killed leaves its temporary files, so they go where they will be removed.
  const Command environment{"env", "TMPDIR=" + directory.string()};
  Captured result =
      capture(make_sandbox_prefix(mounts) + environment + limits + command, options.patience);
  // Messages must not depend on the temporary directory's name.
  const std::string prefix = (directory / "").string();
  std::string output;
  for (const auto part : std::views::split(result.output, prefix)) output.append_range(part);
  result.output = std::move(output);
  return result;
}

}  // namespace

fs::path compile_check(const Exercise& exercise) {
  const fs::path source = exercise.folder / "check.cpp";
  const fs::path library_directory = config().source / "src";
  const fs::path chapters_directory = config().source / "chapters";
  Command command =
      make_compiler_command() +
      Command{"-iquote", exercise.folder, "-I", library_directory, "-I", chapters_directory};
  for (const std::string& folder : config().eigen_folders) command.push_back("-isystem" + folder);

  std::vector<fs::path> inputs =
      find_included_files({source}, {exercise.folder, library_directory, chapters_directory});
  inputs.push_back(source);
  const std::string key = hash_text(std::format("{} {}", hash_files(inputs), command));
  fs::path object = config().build / "checks" / exercise.id / key / "check.o";
  if (fs::exists(object)) return object;

  if (!config().ccache.empty()) command.insert(command.begin(), config().ccache);
  if (std::getenv("CYCLIC_WERROR") != nullptr) command.emplace_back("-Werror");
  const Scratch scratch;
  const Captured result = capture(Command{"env", "TMPDIR=" + scratch.path().string()} + command +
                                  Command{"-c", source, "-o", scratch.path() / "check.o"});
  require(result.status == 0,
          "the exercise's check.cpp does not compile. If task.hpp or check.cpp "
          "has been changed, put it back.\n",
          result.output.substr(0, 4000));
  write_file(object, read_file(scratch.path() / "check.o"));
  return object;
}

Compiled compile_answer(const Exercise& exercise, const fs::path& answer, const fs::path& library,
                        const CompileOptions& options) {
  std::future<fs::path> check = std::async(std::launch::async, compile_check, std::cref(exercise));
  const fs::path directory = library.parent_path();
  const fs::path source = copy_sources(exercise, answer, directory);
  const fs::path object = directory / "answer.o";
  const fs::path includes = directory / "answer.d";
  const Command compiler = make_answer_compiler_command(options);
  Command command = compiler + Command{"-MD", "-MF", includes, "-c", source, "-o", object};
  if (options.for_debugger)
    command.push_back("-fdebug-prefix-map=" + directory.string() + '=' + course_folder().string());

  Captured compiled{.status = EXIT_FAILURE};
  const auto header =
      options.precompile ? find_precompiled_header(exercise, compiler) : std::nullopt;
  if (header) {
    const fs::path link = source.parent_path() / "task.hpp.gch";
    fs::create_symlink(*header, link);
    compiled = run_tool(command, directory, {*header}, options);
    fs::remove(link);
  }
  // Errors always come from a compilation without the precompiled header, as they do at home.
  if (compiled.status != 0 && !compiled.timed_out)
    compiled = run_tool(command, directory, {}, options);
  if (compiled.status != 0) return {diagnose_compile_error(directory, source, compiled.output)};

  Compiled result;
  const Captured symbols = run_tool({config().nm, "-u", "-C", object}, directory, {}, options);
  require(symbols.status == 0, "nm failed on the compiled answer: ", symbols.output);
  for (const std::string& line : lines_of(symbols.output)) {
    const std::size_t mark = line.find("U ");
    result.symbols.push_back(line.substr(mark == std::string::npos ? 0 : mark + 2));
  }
  result.fault = broken_rule(exercise, source, read_file(includes), result.symbols);
  if (result.fault) return result;

  std::vector<fs::path> inputs{check.get()};
  command = Command{config().compiler, "-fsanitize=address,undefined"} + config().link_options +
            Command{"-o", library, object, inputs[0]};
  if (exercise.whole_library) {
    build({"cyclic"});
    inputs.push_back(config().library);
    command = command +
              Command{config().library, "-Wl,-rpath," + config().library.parent_path().string()};
  }
  const Captured linked = run_tool(command, directory, inputs, options);
  if (linked.status != 0) result.fault = {"compile-error", linked.output.substr(0, 2000)};
  return result;
}

}  // namespace cyclic::lab
