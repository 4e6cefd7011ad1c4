#include "course/lab/commands/menu.hpp"

#include "cyclic/layout/error.hpp"
#include "lab/commands.hpp"
#include "lab/names.hpp"

namespace cyclic::lab {

Menu::Menu()
    : app_("A course on matrices spread over MPI ranks. Alone, it sets up and shows a tour.",
           "./lab") {
  app_.require_subcommand(0, 1);
}

CLI::App& Menu::add(const std::string& name, const std::string& summary, Action action) {
  actions_[name] = std::move(action);
  names_.push_back(name);
  return *app_.add_subcommand(name, summary);
}

int Menu::run(int argc, char** argv) {
  if (argc > 1 && argv[1][0] != '-') {
    require(actions_.contains(argv[1]), "there is no command '", argv[1], "'. Did you mean ",
            closest(argv[1], names_), "? --help lists them all.");
  }
  CLI11_PARSE(app_, argc, argv);
  if (app_.get_subcommands().empty()) return welcome();
  const CLI::App& command = *app_.get_subcommands().front();
  return actions_.at(command.get_name())(command);
}

CLI::Option* add_only_option(CLI::App& command, std::vector<std::string>& names) {
  return command
      .add_option("--only,--chapters", names, "Only these chapters and exercises, as in 1..3,5,8.2")
      ->delimiter(',')
      ->allow_extra_args(false);
}

}  // namespace cyclic::lab
