// The largest singular values of a sparse matrix, with what they should cost and what they did.
#include <fmt/format.h>

#include <fstream>
#include <span>

#include "chart.hpp"
#include "course/matrix_archive/compressed_output.hpp"
#include "course/matrix_archive/matrix_input.hpp"
#include "cyclic/io/binary.hpp"
#include "cyclic/io/fields.hpp"
#include "cyclic/io/matrix_market.hpp"
#include "cyclic/io/replace_file.hpp"
#include "forecast.hpp"
#include "launch/session.hpp"

namespace {

using namespace cyclic;
using namespace cyclic::cost;

constexpr const char* usage = R"(usage: example [MATRIX.mtx] [OPTION...]
  --values K     how many singular values to find, from 1 to 200 (10)
  --passes Q     how often to multiply by A A^H, from 0 to 1000 (3)
  --svg FILE     also draw the charts there
  --save PREFIX  write the vectors to PREFIX-u.cyc and PREFIX-v.cyc
  --no-timing    leave out progress and costs
The file may be compressed, or a SuiteSparse .tar.gz. Without one it uses a generated R-MAT matrix.)";

struct Arguments {
  std::string matrix, svg, save;
  SvdOptions options;
  bool timing = true;
  bool help = false;
};

Arguments parse(std::span<char*> words) {
  Arguments arguments;
  for (std::size_t at = 1; at < words.size(); ++at) {
    const std::string word = words[at];
    const auto value = [&] {
      require(++at < words.size(), word, " needs a value\n", usage);
      return words[at];
    };
    const auto number = [&](Index low, Index high) {
      const auto given = Fields(value()).number<Index>(word.c_str());
      require(low <= given && given <= high, word, " takes ", low, " to ", high, ", not ", given);
      return given;
    };
    if (word == "--values") {
      arguments.options.values = number(1, 200);
    } else if (word == "--passes") {
      arguments.options.passes = number(0, 1000);
    } else if (word == "--svg") {
      arguments.svg = value();
    } else if (word == "--save") {
      arguments.save = value();
    } else if (word == "--no-timing") {
      arguments.timing = false;
    } else if (word == "--help" || word == "-h") {
      arguments.help = true;
    } else {
      require(!word.starts_with('-') && arguments.matrix.empty(), "unexpected ", word, '\n', usage);
      arguments.matrix = word;
    }
  }
  return arguments;
}

// Adds up the time between reports by the kind of step, and shows how far the work has come.
class Laps {
 public:
  Laps(const SvdOptions& options, const Grid& grid)
      : products_(step_counts(options).at(Step::SparseProduct)), comm_(grid.comm()) {}

  void operator()(Step step) {
    MPI_Barrier(comm_);  // Or the wait for a slow rank would be charged to the next step.
    seconds[step] += MPI_Wtime() - last_;
    if (step == Step::SparseProduct && mpi::rank(comm_) == 0) {
      fmt::print(stderr, "product {} of {} after {:.2f} s\n", ++done_, products_,
                 MPI_Wtime() - start_);
    }
    last_ = MPI_Wtime();
  }

  std::map<Step, double> seconds;

 private:
  Index products_;
  MPI_Comm comm_;
  Index done_ = 0;
  double start_ = MPI_Wtime();
  double last_ = start_;
};

Chart values_chart(const std::vector<double>& sigma, const std::vector<double>& residuals) {
  Chart chart{"Singular values, each with a bound on its distance from a true one", {}};
  for (std::size_t j = 0; j < sigma.size(); ++j) {
    const std::string label =
        sigma[j] == 0 ? "too small to resolve"
                      : fmt::format("{:.6g} ± {:.3g}", sigma[j], residuals[j] * sigma[0]);
    chart.bars.push_back({concat("σ", j + 1), sigma[j], label});
  }
  return chart;
}

Chart cost_chart(const std::map<Step, double>& predicted, const std::map<Step, double>& measured) {
  const std::map<Step, std::string> names{{Step::SetUp, "set-up"},
                                          {Step::SparseProduct, "sparse products"},
                                          {Step::TallProduct, "tall products"},
                                          {Step::SmallSvd, "small SVDs"}};
  Chart chart{"Cost", {}};
  const auto add = [&](const std::string& label, double time, int colour) {
    chart.bars.push_back({label, time, fmt::format("{:.1f} ms", 1e3 * time), colour});
  };
  for (const auto& [step, name] : names) {
    if (predicted.contains(step)) add(name + ", predicted", predicted.at(step), 1);
    add(name + ", measured", measured.at(step), 2);
  }
  return chart;
}

template <class T>
void analyse(const DistSparseMatrix<T>& a, const Arguments& arguments) {
  const Grid& grid = a.grid();
  const bool speaks = grid.rank() == 0;
  if (speaks) fmt::print("A is {}, with {} entries.\n", concat(a.size()), a.nonzeros());
  std::fflush(stdout);
  std::map<Step, double> predicted;
  if (arguments.timing) predicted = forecast(a, arguments.options, measure_machine(grid.comm()));

  Laps laps(arguments.options, grid);
  const Report report = arguments.timing ? Report(std::ref(laps)) : Report([](Step) {});
  const Svd<T> svd = randomised_svd(a, arguments.options, report);

  std::vector<Chart> charts{values_chart(svd.sigma, residuals(a, svd))};
  if (arguments.timing) charts.push_back(cost_chart(predicted, laps.seconds));
  for (const Chart& chart : charts) {
    if (speaks) fmt::print("\n{}", to_text(chart));
  }
  if (!arguments.save.empty()) {
    write_binary(arguments.save + "-u.cyc", svd.u);
    write_binary(arguments.save + "-v.cyc", svd.v);
  }
  if (arguments.svg.empty()) return;
  write_output(arguments.svg, grid.comm(), [&](const std::filesystem::path& path) {
    replace_file(path, grid.comm(), [&](const std::filesystem::path& temporary_path) {
      require(!speaks || (std::ofstream(temporary_path) << to_svg(charts) << std::flush).good(),
              "is the disk full?");
    });
  });
}

void analyse_file(const NamedPath& file, const Arguments& arguments, const Grid& grid) {
  if (read_market_header(file, grid).field == MarketHeader::Field::Complex) {
    analyse(read_sparse<std::complex<double>>(file, grid), arguments);
  } else {
    analyse(read_sparse<double>(file, grid), arguments);
  }
}

void run(const Arguments& arguments, const Grid& grid) {
  if (!arguments.svg.empty()) require_output_path(arguments.svg, grid.comm());
  if (!arguments.save.empty()) require_output_path(arguments.save + "-u.cyc", grid.comm());
  if (arguments.help) {
    if (grid.rank() == 0) fmt::print("{}\n", usage);
  } else if (arguments.matrix.empty()) {
    analyse(rmat_matrix(grid, 14, 1 << 18), arguments);
  } else {
    analyse_file(MatrixInput(arguments.matrix, grid).get_file(), arguments, grid);
  }
}

}  // namespace

int main(int argc, char** argv) {
  const Session session(argc, argv);
  const Grid grid;
  try {
    run(parse({argv, argv + argc}), grid);
  } catch (const Error& error) {
    if (grid.rank() == 0) fmt::print(stderr, "{}\n", error.what());  // Every rank has the same.
    return EXIT_FAILURE;
  }
}
