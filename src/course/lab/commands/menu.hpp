#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <map>

namespace cyclic::lab {

/// The subcommands of ./lab, and the action that each one runs.
class Menu {
 public:
  /// Runs a parsed subcommand, and returns the exit status.
  using Action = std::function<int(const CLI::App&)>;

  Menu();

  /// Registers the subcommand `name`, and returns it so that options can be added.
  CLI::App& add(const std::string& name, const std::string& summary, Action action);
  /// Parses the command line, runs its action, and returns the exit status.
  int run(int argc, char** argv);

 private:
  CLI::App app_;
  std::map<std::string, Action> actions_;
  std::vector<std::string> names_;
};

/// Adds `--only LIST` to `command`. The parser stores the items of the list in `names`.
CLI::Option* add_only_option(CLI::App& command, std::vector<std::string>& names);

}  // namespace cyclic::lab
