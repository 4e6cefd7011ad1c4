// Records CombBLAS's answers for chapters 6, 11 and 12.
#include "../../chapters/12-slab-spmm/combblas_product.hpp"
#include "cyclic/dense/gather_scatter.hpp"
#include "recorder.hpp"

namespace cyclic::test {
namespace {

using namespace crosscheck;
using sample::flat;

template <class Combine, class T>
std::array<T, 2> reduce_and_scan(T mine, const Grid& grid) {
  MPI_Op op = combblas::MPIOp<Combine, T>::op();
  T all{};
  T so_far{};
  MPI_Allreduce(&mine, &all, 1, combblas::MPIType<T>(), op, grid.comm());
  MPI_Scan(&mine, &so_far, 1, combblas::MPIType<T>(), op, grid.comm());
  return {all, so_far};
}

void record_reductions(const std::filesystem::path& folder) {
  Recording file(
      "06-reductions",
      "# sum, maximum: over all ranks and then up to me, where rank k gives exact(k, 1).\n"
      "# append: the same for Append, where rank k gives the digit k + 1.\n");
  for (int ranks = 1; ranks <= 8; ++ranks) {
    on_first_ranks({ranks, 1}, [&](const Grid& grid) {
      const double mine = sample::exact(grid.rank(), 1);
      const auto sums = reduce_and_scan<std::plus<double>>(mine, grid);
      const auto maxima = reduce_and_scan<combblas::maximum<double>>(mine, grid);
      const auto [all, so_far] =
          reduce_and_scan<sample::Append>(sample::Digits{grid.rank() + 1, 10}, grid);
      file.add("sum", grid, "-", {sums.begin(), sums.end()});
      file.add("maximum", grid, "-", {maxima.begin(), maxima.end()});
      file.add("append", grid, "-",
               {static_cast<double>(all.value), static_cast<double>(so_far.value)});
    });
  }
  file.write(folder, "combblas");
}

// Every rank's triplets, on every rank.
std::vector<double> whole(CombblasMatrix<double>& a, const Grid& grid) {
  const Layout everywhere(grid.shape(), layout_of(a).size(), {STAR, STAR});
  return flat(send_to_owners(triplets_of(a), everywhere, grid));
}

void record_matrices(const std::filesystem::path& folder) {
  Recording file("11-sparse-matrices",
                 "# The matrix is with_repeats(), and each entry is a row, a column and a value.\n"
                 "# tile SIZE: my entries.\n"
                 "# slab SIZE FIRST END: all entries in those rows.\n"
                 "# transpose SIZE: all entries of the transpose.\n");
  for (const int ranks : {1, 4, 9}) {
    on_first_ranks(combblas_shape(ranks), [&](const Grid& grid) {
      const CombblasGrid their_grid = to_combblas(grid);
      for (const Size size : {Size{11, 8}, Size{7, 14}, Size{1, 2}}) {
        auto a = to_combblas(size, sample::with_repeats(size, grid.rank(), ranks), their_grid);
        file.add("tile", grid, concat(size), flat(triplets_of(a)));
        if (ranks != 9) continue;
        for (Index first = 0; first < size.rows; first += 4) {
          auto slab = a.PruneI(
              [&](const auto& entry) { return std::get<0>(entry) / 4 != first / 4; }, false);
          file.add_for_any_grid("slab", grid, concat(size, ' ', first, ' ', first + 4),
                                whole(slab, grid));
        }
        a.Transpose();
        file.add_for_any_grid("transpose", grid, concat(size), whole(a, grid));
      }
    });
  }
  file.write(folder, "combblas");
}

void record_products(const std::filesystem::path& folder) {
  using from_scratch::Form;
  Recording file(
      "12-slab-spmm",
      "# plain SIZE WIDTH, transposed SIZE WIDTH: all of 3 op(A) B - 2 C, column by column,\n"
      "#   for the sparse A of that size. All operands are exact ones.\n");
  on_first_ranks(combblas_shape(9), [&](const Grid& grid) {
    const CombblasGrid their_grid = to_combblas(grid);
    for (const Size size : {Size{29, 22}, Size{11, 17}, Size{2, 5}}) {
      for (const Form form : {Form::Outer, Form::OuterTransposed}) {
        const auto c = by_columns({form, size, 3, sample::exact, 3, -2}, grid, their_grid);
        file.add_for_any_grid(form == Form::Outer ? "plain" : "transposed", grid,
                              concat(size, " 3"), flat(all_gather(c)));
      }
    }
  });
  file.write(folder, "combblas");
}

}  // namespace
}  // namespace cyclic::test

int main(int argc, char** argv) {
  return cyclic::test::run_recorder(argc, argv, [](const std::filesystem::path& folder) {
    cyclic::test::record_reductions(folder);
    cyclic::test::record_matrices(folder);
    cyclic::test::record_products(folder);
  });
}
