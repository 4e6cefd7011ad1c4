// Records Elemental's answers for chapters 1, 2, 3, 4, 8 and 10. The cases in which 0.88.0 is wrong
// are left out; the chapters' with_elemental.cpp programs show them.
#include "crosscheck/elemental.hpp"

#include <El-lite.hpp>
#include <El/blas_like/level2.hpp>
#include <El/blas_like/level3.hpp>

#include "launch/samples.hpp"
#include "recorder.hpp"

namespace cyclic::test {
namespace {

using crosscheck::local_of;
using crosscheck::make_elemental;
using sample::flat;

// One grid, in both libraries, and a source of alignments and roots.
struct Stage {
  const Grid& grid;
  const El::Grid& el_grid;
  std::mt19937 random;

  Layout any(Size size, DistPair pair) {
    return {grid.shape(), size, sample::any_alignment(pair, grid.shape(), random)};
  }

  template <class Entry = sample::Entry>
  auto filled(const Layout& layout, Entry entry = sample::numbered) const {
    using T = decltype(entry(0, 0));
    auto a = make_elemental<T>(layout, el_grid);
    El::IndexDependentFill<crosscheck::ElementalScalar<T>>(*a, entry);
    return a;
  }

  [[nodiscard]] std::vector<double> moved(const Layout& from, const Layout& to) const {
    const auto b = make_elemental<double>(to, el_grid);
    *b = *filled(from);
    return flat(local_of(*b));
  }
};

// The alignments and the root, and then the caller's entries.
std::vector<double> placed(const El::ElementalMatrix<double>& a) {
  std::vector<double> answer = flat(local_of(a));
  answer.insert(answer.begin(), {1.0 * a.ColAlign(), 1.0 * a.RowAlign(), 1.0 * a.Root()});
  return answer;
}

// The first diagonal, since Elemental cannot scatter to another.
Layout reachable_from_one_rank(const Layout& layout) {
  Distribution rule = layout.distribution();
  if (rule.rows.dist != CIRC) rule.root = 0;
  return {layout.grid(), layout.size(), rule};
}

void record_grid(Recording& file, Stage& stage) {
  const El::Grid& grid = stage.el_grid;
  file.add("place", stage.grid, "-", {1.0 * grid.Row(), 1.0 * grid.Col(), 1.0 * grid.Diag()});
  for (const auto& [name, comm] : {std::pair{"MC", grid.MCComm()},
                                   {"MR", grid.MRComm()},
                                   {"VC", grid.VCComm()},
                                   {"VR", grid.VRComm()},
                                   {"MD", grid.MDComm()}}) {
    const double me = stage.grid.rank();
    std::vector<double> members(comm.Size());
    El::mpi::AllGather(&me, 1, members.data(), 1, comm);
    file.add("members", stage.grid, name, members);
  }
}

void record_parts(Recording& file, Stage& stage) {
  for (const DistPair pair : all_pairs) {
    for (const Size size : {Size{7, 3}, Size{1, 7}}) {
      const Layout layout = stage.any(size, pair);
      const auto a = stage.filled(layout);
      file.add("part", stage.grid, spelled(layout), flat(local_of(*a)));
      file.add("sides", stage.grid, spelled(layout),
               {1.0 * a->LocalHeight(), 1.0 * a->LocalWidth(), 1.0 * a->RedundantRank()});
    }
  }
}

void record_owners(Recording& file, Stage& stage) {
  for (const DistPair pair : all_pairs) {
    const Layout layout = stage.any({7, 5}, pair);
    const auto a = stage.filled(layout);
    std::vector<double> owners;
    for (int k = 0; k < a->Height() * a->Width(); ++k) {
      const int sharer = a->Owner(k % a->Height(), k / a->Height());
      owners.push_back(stage.el_grid.VCToViewing(
          stage.el_grid.CoordsToVC(a->ColDist(), a->RowDist(), sharer, a->Root())));
    }
    file.add("owners", stage.grid, spelled(layout), owners);

    const crosscheck::ElementalPointer<double> part(a->Construct(stage.el_grid, 0));
    El::LockedView(*part, *a, El::IR(1, 6), El::IR(2, 5));
    file.add("view", stage.grid, spelled(layout) + " 1 2 5x3", placed(*part));

    for (const int offset : {-2, 1}) {
      if (pair == DistPair{MR, MC}) break;
      const crosscheck::ElementalPointer<double> entries(
          a->ConstructDiagonal(stage.el_grid, a->Root()));
      El::GetDiagonal(*a, *entries, offset);
      file.add("diagonal", stage.grid, concat(spelled(layout), ' ', offset), placed(*entries));
    }

    const Layout small =
        Layout(layout.grid(), {3, 3}, {layout.rows().axis(), layout.cols().axis()});
    const auto updated = stage.filled(small);
    updated->QueueUpdate(stage.grid.rank() % 3, 2, 100.0 * (1 + stage.grid.rank()));
    updated->ProcessQueues();
    file.add("updates", stage.grid, spelled(small), flat(local_of(*updated)));
  }
}

void record_gather_scatter(Recording& file, Stage& stage) {
  for (const DistPair pair : all_pairs) {
    const Layout whole = stage.any({7, 3}, {CIRC, CIRC});
    const int root = stage.el_grid.VCToViewing(whole.distribution().root);
    const Layout from = stage.any(whole.size(), pair);
    const Layout to = reachable_from_one_rank(stage.any(whole.size(), pair));
    file.add("gather", stage.grid, concat(spelled(from), ' ', root), stage.moved(from, whole));
    file.add("scatter", stage.grid, concat(spelled(to), ' ', root), stage.moved(whole, to));
  }
}

void record_redistributions(Recording& file, Stage& stage) {
  for (const DistPair from_pair : all_pairs) {
    for (const DistPair to_pair : all_pairs) {
      const Size size = stage.random() % 2 == 0 ? Size{7, 3} : Size{3, 7};
      const Layout from = stage.any(size, from_pair);
      Layout to = stage.any(size, to_pair);
      if (from_pair.rows == CIRC) to = reachable_from_one_rank(to);
      file.add("move", stage.grid, spelled(from) + ' ' + spelled(to), stage.moved(from, to));
    }
  }
}

void record_products(Recording& file, Stage& stage) {
  const GridShape& shape = stage.grid.shape();
  const auto entry = sample::complex(sample::exact);
  for (const DistPair pair : {DistPair{VC, STAR}, DistPair{MC, MR}}) {
    for (const El::Orientation how : {El::NORMAL, El::TRANSPOSE, El::ADJOINT}) {
      const Layout a(shape, {9, 7}, {pair.rows, pair.cols});
      const Layout op_a = how == El::NORMAL ? a : transposed(a);
      const Layout x(shape, {op_a.size().cols, 1}, {op_a.pair().cols, STAR});
      const Layout y(shape, {op_a.size().rows, 1}, {op_a.pair().rows, STAR});
      const auto result = stage.filled(y, entry);
      El::Gemv<El::Complex<double>>(how, {2, 1}, *stage.filled(a, entry), *stage.filled(x, entry),
                                    {-3, 0}, *result);
      file.add(
          "gemv", stage.grid,
          concat(El::OrientationToChar(how), ' ', spelled(a), ' ', spelled(x), ' ', spelled(y)),
          flat(local_of(*result)));
    }
  }
  for (const Size size : {Size{7, 5}, Size{1, 2}}) {
    const auto c = stage.filled({shape, size}, sample::exact);
    El::Gemm(El::NORMAL, El::NORMAL, 1.0, *stage.filled({shape, {size.rows, 11}}, sample::exact),
             *stage.filled({shape, {11, size.cols}}, sample::exact), 1.0, *c);
    file.add("gemm", stage.grid, concat(size, " 11"), flat(local_of(*c)));
  }
}

void record_all(const std::filesystem::path& folder) {
  const El::Environment elemental;
  const auto chapter = [&](Recording file, void (*record)(Recording&, Stage&),
                           const std::vector<GridShape>& shapes) {
    for (const GridShape& shape : shapes) {
      on_first_ranks(shape, [&](const Grid& grid) {
        const El::Grid el_grid = crosscheck::to_elemental(grid);
        Stage stage{grid, el_grid, std::mt19937(shape.size())};
        record(file, stage);
      });
    }
    file.write(folder, "elemental");
  };
  const std::vector<GridShape> two{{2, 2}, {2, 3, Order::RowMajor}};
  std::vector<GridShape> four = two;
  four.insert(four.end(), {{5, 1}, {4, 2}});
  std::vector<GridShape> many = four;
  many.insert(many.end(),
              {{1, 1}, {2, 2, Order::RowMajor}, {2, 3}, {3, 2}, {2, 4, Order::RowMajor}});

  chapter({"01-ranks-grids",
           "# place: my grid row, grid column and diagonal.\n"
           "# members NAME: the ranks of that communicator of mine, in its order.\n"},
          record_grid, many);
  chapter({"02-distributions",
           "# part LAYOUT: my entries of the numbered matrix, column by column.\n"
           "# sides LAYOUT: my local height and width, and the copy that I belong to.\n"},
          record_parts, four);
  chapter(
      {"03-owners",
       "# owners LAYOUT: each element's owner in the first copy, column by column.\n"
       "# view LAYOUT ROW COLUMN SIZE, diagonal LAYOUT OFFSET: its alignments and root, and my\n"
       "#   entries of it, for the numbered matrix.\n"
       "# updates LAYOUT: my entries once each rank k has added 100 (k + 1) to (k mod 3, 2).\n"},
      record_owners, four);
  chapter({"04-gather-scatter",
           "# gather LAYOUT ROOT, scatter LAYOUT ROOT: what I then have of the numbered matrix.\n"},
          record_gather_scatter, four);
  chapter({"08-redistribution",
           "# move LAYOUT LAYOUT: my entries of the numbered matrix in the second layout.\n"},
          record_redistributions, two);
  chapter({"10-dense-products",
           "# gemv N|T|C A X Y: my entries of (2 + i) op(A) x - 3 y, as real and imaginary parts.\n"
           "# gemm SIZE DEPTH: my entries of A B + C, all [MC,MR]. All operands are exact ones.\n"},
          record_products, four);
}

}  // namespace
}  // namespace cyclic::test

int main(int argc, char** argv) {
  return cyclic::test::run_recorder(argc, argv, cyclic::test::record_all);
}
