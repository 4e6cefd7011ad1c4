// The `cyclic` program's command line.
#include <CLI/CLI.hpp>
#include <iostream>
#include <print>
#include <set>

#include "cli/multiply.hpp"
#include "cli/options.hpp"
#include "cli/print.hpp"
#include "cli/slabs.hpp"
#include "cyclic/layout/error.hpp"
#include "cyclic/mpi/comm.hpp"
#include "launch/session.hpp"

namespace {

using cyclic::cli::LayoutOptions;

void add_grid(CLI::App& command, LayoutOptions& layout) {
  command.add_option("--grid", layout.grid, "Rows and columns of ranks, as in 2x3")->required();
  command.add_option("--order", layout.order, "How ranks fill the grid: col or row");
}

void add_format(CLI::App& command, std::string& format, const std::vector<std::string>& formats) {
  command.add_option("--format", format, "What to print")
      ->transform(CLI::IsMember(formats, CLI::ignore_case));
}

// `prefix` is "--" for a single layout, and "--from-" or "--to-" for the two of a plan.
void add_dealing(CLI::App& command, LayoutOptions& layout, const std::string& prefix) {
  command.add_option(prefix + "align", layout.align, "Alignments of rows and columns, as in 1,2");
  command.add_option(prefix + "block", layout.block, "Block sizes, as in 4,2 or ranges,1");
  command.add_option(prefix + "root", layout.root, "For CIRC a VC rank, for MD a diagonal");
}

CLI::App& add_multiply(CLI::App& app, cyclic::cli::MultiplyOptions& options) {
  CLI::App& command =
      *app.add_subcommand("multiply", "Compute C = A B from Matrix Market files, under mpiexec");
  command.add_option("A", options.a, "The matrix that is held sparse")->required();
  command.add_option("B", options.b, "The matrix that is held dense")->required();
  command
      .add_option("-o,--output", options.c,
                  "Where to write C, as an array; .gz, .bz2, .xz or .zst compresses it")
      ->required();
  CLI::Option* transpose =
      command.add_flag("--transpose", options.transpose, "Use the transpose of A");
  command.add_flag("--adjoint", options.adjoint, "Use its conjugate transpose")
      ->excludes(transpose);
  command.add_option("--algorithm", options.algorithm, "auto, inner-panel, outer-panel or planned");
  return command;
}

CLI::App& add_slabs(CLI::App& app, cyclic::cli::SlabsOptions& options) {
  CLI::App& command =
      *app.add_subcommand("slabs", "Show where the slabs of a sparse matrix go, under mpiexec");
  command.add_option("A", options.a, "A Matrix Market file, plain or compressed")->required();
  add_grid(command, options.to);
  command.add_option("--rows", options.rows, "How many rows a slab has")->required();
  command.add_option("--to", options.to.pair, "The pair whose owners get the slabs")->required();
  add_dealing(command, options.to, "--to-");
  return command;
}

}  // namespace

int main(int argc, char** argv) {
  // These commands start MPI, and do so first, so that just one rank reports a bad option.
  const std::set<std::string> on_mpi{"datatype", "multiply", "slabs"};
  std::optional<cyclic::Session> session;
  if (argc > 1 && on_mpi.contains(argv[1])) session.emplace(argc, argv);
  if (session && cyclic::mpi::rank(MPI_COMM_WORLD) != 0) {
    std::cout.setstate(std::ios::failbit);
    std::cerr.setstate(std::ios::failbit);
  }

  CLI::App app("Shows how matrices are spread over MPI ranks, and multiplies them.", "cyclic");
  app.set_version_flag("--version", CYCLIC_VERSION);
  app.require_subcommand(1);
  CLI::App& layout = *app.add_subcommand("layout", "Show which rank holds which elements");
  CLI::App& plan = *app.add_subcommand("plan", "Show what a redistribution sends");
  CLI::App& datatype = *app.add_subcommand("datatype", "Show a datatype's bytes and bounds");
  cyclic::cli::SlabsOptions delivery;
  const CLI::App& slabs = add_slabs(app, delivery);
  cyclic::cli::MultiplyOptions product;
  const CLI::App& multiply = add_multiply(app, product);

  LayoutOptions from;
  LayoutOptions to;
  std::string size;
  std::string format = "text";
  std::optional<int> only_rank;
  for (CLI::App* command : {&layout, &plan}) {
    add_grid(*command, from);
    command->add_option("--size", size, "Rows and columns of the matrix, as in 7x5")->required();
    add_format(*command, format, {"text", "tsv", "json", "svg"});
  }
  layout.add_option("--dist", from.pair, "The pair, as in MC,MR or VC,STAR")->required();
  add_dealing(layout, from, "--");
  plan.add_option("--from", from.pair, "The pair before")->required();
  plan.add_option("--to", to.pair, "The pair after")->required();
  add_dealing(plan, from, "--from-");
  add_dealing(plan, to, "--to-");
  plan.add_option("--to-grid", to.grid, "Another grid of the same ranks to end on");
  const CLI::Option* to_order = plan.add_option("--to-order", to.order, "That grid's order");
  plan.add_option("--rank", only_rank, "Only what this rank sends and receives");

  std::string type;
  cyclic::Index count = 1;
  datatype.add_option("TYPE", type, "As in 'resized(vector(4,1,3,double),0,8)'")->required();
  datatype.add_option("--count", count, "How many items");
  add_format(datatype, format, {"text", "json", "svg"});
  CLI11_PARSE(app, argc, argv);

  try {
    if (multiply.parsed()) cyclic::cli::multiply(product);
    if (slabs.parsed()) cyclic::cli::print_slabs(delivery);
    if (datatype.parsed()) cyclic::cli::print_datatype(type, count, format);
    if (layout.parsed()) cyclic::cli::print_layout(parse_layout(from, size), format);
    if (plan.parsed()) {
      const cyclic::Layout first = parse_layout(from, size);
      if (to.grid.empty()) to.grid = from.grid;
      if (to_order->empty()) to.order = from.order;
      cyclic::cli::print_plan(first, parse_layout(to, size), only_rank, format);
    }
    cyclic::require(std::fflush(stdout) == 0, "standard output cannot be written");
  } catch (const cyclic::Error& error) {  // Every rank has thrown it, and only rank 0 prints.
    std::cerr << "cyclic: " << error.what() << '\n';
    return EXIT_FAILURE;
  } catch (const std::exception& error) {
    const bool is_out_of_memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
    std::println(stderr, "cyclic: {}", is_out_of_memory ? "out of memory" : error.what());
    // This rank alone may have failed, and the others would wait for it.
    if (session) MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    return EXIT_FAILURE;
  }
}
