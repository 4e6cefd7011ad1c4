#include "cli/multiply.hpp"

#include <sys/resource.h>

#include <cmath>
#include <print>

#include "course/matrix_archive/compressed_output.hpp"
#include "course/matrix_archive/matrix_input.hpp"
#include "cyclic/io/matrix_market.hpp"
#include "cyclic/io/memory.hpp"
#include "cyclic/mpi/reduce.hpp"
#include "cyclic/sparse/spmm.hpp"

namespace cyclic::cli {
namespace {

struct Job {
  Op op;
  SpmmAlgorithm algorithm;
  NamedPath a_file;
  NamedPath b_file;
  MarketHeader a;
  MarketHeader b;
  std::string output;
  double a_expansion_seconds;
  double b_expansion_seconds;
};

class LapTimer {
 public:
  explicit LapTimer(const Grid& grid) : comm_(grid.comm()) {}

  // The seconds since the last call, or since construction, on the slowest rank. Collective.
  double finish_lap() {
    const double seconds = mpi::all_reduce(MPI_Wtime() - start_, mpi::Max{}, comm_);
    start_ = MPI_Wtime();
    return seconds;
  }

 private:
  MPI_Comm comm_;
  double start_ = MPI_Wtime();
};

Op get_op(const MultiplyOptions& options) {
  if (options.adjoint) return Op::Adjoint;
  return options.transpose ? Op::Transpose : Op::Plain;
}

void require_matching_shapes(const Job& job) {
  const bool plain = job.op == Op::Plain;
  const auto [rows, cols] = job.a.size;
  if (job.b.size.rows != (plain ? cols : rows)) {
    const char* hint = plain ? "; did you mean --transpose?" : "; it would fit without transposing";
    throw job.b.error_at(
        job.b.size_line,
        concat("B is ", job.b.size, ", but needs ", plain ? cols : rows, " rows, as A is ",
               job.a.size, plain ? "" : " and transposed", " (", job.a.name, ':', job.a.size_line,
               ')', job.b.size.rows == (plain ? rows : cols) ? hint : ""));
  }
}

// Checks B and C in their smallest layouts, before any entry is read.
void require_room_for_operands(const Job& job, Size c_size, Index element_size, const Grid& grid) {
  const auto require_room_for = [&](Size size, const MarketHeader& header, const char* what) {
    require_room(grid, size, {VC, STAR}, element_size,
                 header.error_at(header.size_line, what).what());
  };
  require_room_for(job.b.size, job.b, "B");
  require_room_for(c_size, job.a, "the product");
  if (c_size.cols == 0) return;
  require_room_for({job.b.size.rows + c_size.rows, c_size.cols}, job.b, "B stacked on the product");
}

template <class T>
double frobenius_norm(const DistSparseMatrix<T>& a) {
  long double sum = 0;  // Where it is wider than double, no square overflows.
  for (const T& value : a.local().values) {
    const long double size = std::abs(value);
    sum += size * size;
  }
  return static_cast<double>(std::sqrt(mpi::all_reduce(sum, std::plus{}, a.grid().comm())));
}

// The most that any rank has had resident.
double peak_bytes(const Grid& grid) {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  constexpr double unit = 1;
#else
  constexpr double unit = 1024;
#endif
  return mpi::all_reduce(unit * usage.ru_maxrss, mpi::Max{}, grid.comm());
}

template <class T>
void run(const Job& job, const Grid& grid) {
  LapTimer timer(grid);
  const Size c_size{job.op == Op::Plain ? job.a.size.rows : job.a.size.cols, job.b.size.cols};
  require_room_for_operands(job, c_size, sizeof(T), grid);

  MarketEntries<T> entries = read_entries<T>(job.a_file, grid);
  const double reading_a = job.a_expansion_seconds + timer.finish_lap();
  // On block rows the inner panel would need all of B on every rank.
  const bool tiles = job.algorithm == SpmmAlgorithm::InnerPanel;
  const auto a =
      assemble(std::move(entries), grid, tiles ? Partition::Tiles : Partition::BlockRows);
  const double assembling = timer.finish_lap();
  const SpmmLayouts layouts = matching_layouts(job.op, a.layout(), c_size.cols);
  const DistMatrix<T> b = read_dense<T>(job.b_file, grid, layouts.b.distribution());
  const double reading_b = job.b_expansion_seconds + timer.finish_lap();

  const SpmmTraffic traffic =
      predict_spmm(job.op, a, b, Placement(grid, layouts.c), {job.algorithm});
  const SpmmLayouts working =
      working_layouts(traffic.algorithm, job.op, a.layout(), layouts.b, layouts.c);
  require_room(grid, working.b.size(), working.b.distribution(), sizeof(T),
               concat("B, as ", traffic.algorithm, " copies it to the ranks,"));
  const bool whole_c = traffic.algorithm == SpmmAlgorithm::OuterPanel && job.op != Op::Plain;
  require_room(grid, c_size, whole_c ? Distribution{STAR, STAR} : working.c.distribution(),
               sizeof(T), concat("C, as ", traffic.algorithm, " sums it on the ranks,"));
  // Block rows balance A's entries, so one rank may get nearly all rows of C.
  const std::string c_name = job.a.error_at(job.a.size_line, "the product").what();
  require_room(grid, c_size, layouts.c.distribution(), sizeof(T), c_name);
  auto c = detail::construct_together(grid.comm(), c_name,
                                      [&] { return DistMatrix<T>(grid, layouts.c); });
  spmm(job.op, 1, a, b, 0, c, {traffic.algorithm});
  const double multiplying = timer.finish_lap();
  write_output(job.output, grid.comm(), [&](const auto& path) { write_market(path, c); });
  const double writing = timer.finish_lap();

  const double norm = frobenius_norm(a);
  const double memory = peak_bytes(grid);
  if (grid.rank() != 0) return;
  std::print("A          {}, {} entries, Frobenius norm {:.15g}\n", concat(a.size()), a.nonzeros(),
             norm);
  std::print("B          {}\n", concat(b.size()));
  std::print("C          {}, {}, written to {}\n", concat(c_size),
             ComplexScalar<T> ? "complex" : "real", job.output);
  std::print("algorithm  {}{}, on a {}x{} grid\n", name_of(traffic.algorithm),
             job.algorithm == SpmmAlgorithm::Auto ? " (chosen for the least traffic)" : "",
             grid.shape().rows(), grid.shape().cols());
  std::print("time       {:.3f} s to multiply\n", multiplying);
  std::print(
      "files      {:.3f} s to read A, {:.3f} s to assemble it, {:.3f} s to read B, {:.3f} s to "
      "write C\n",
      reading_a, assembling, reading_b, writing);
  std::print("traffic    {} bytes: {} of A, {} of B, {} of C, {} to set up\n", traffic.bytes(),
             traffic.a_bytes, traffic.b_bytes, traffic.c_bytes, traffic.setup_bytes);
  std::print("memory     {:.0f} MB on the fullest rank\n", memory / 1e6);
}

}  // namespace

void multiply(const MultiplyOptions& options) {
  const Grid grid;
  const SpmmAlgorithm algorithm = parse_spmm_algorithm(options.algorithm);
  require_output_path(options.c, grid.comm());
  LapTimer timer(grid);
  const MatrixInput a(options.a, grid);
  const double a_expansion_seconds = timer.finish_lap();
  const MatrixInput b(options.b, grid);
  const double b_expansion_seconds = timer.finish_lap();
  const Job job{get_op(options),
                algorithm,
                a.get_file(),
                b.get_file(),
                read_market_header(a.get_file(), grid),
                read_market_header(b.get_file(), grid),
                options.c,
                a_expansion_seconds,
                b_expansion_seconds};
  require_matching_shapes(job);
  constexpr auto complex = MarketHeader::Field::Complex;
  if (job.a.field == complex || job.b.field == complex) {
    run<std::complex<double>>(job, grid);
  } else {
    run<double>(job, grid);
  }
}

}  // namespace cyclic::cli
