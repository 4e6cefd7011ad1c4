#pragma once

// A rank has one core here, and the threaded SpMV would only add a copy of the result.
#undef THREADED
#include <CombBLAS/CombBLAS.h>

#include <array>

#include "bench/support/sparse.hpp"

// CombBLAS has no product of a sparse and a dense matrix. But its SpMV takes any semiring, so the
// elements of a vector can be whole rows. One SpMV for each column is the case Width = 1.
namespace cyclic::bench {

/// `Width` neighbours in a row of B or C.
template <class T, int Width>
struct Row {
  std::array<T, Width> values{};  ///< From left to right.
};

/// The semiring of entries times rows.
template <class T, int Width>
struct RowRing {
  using Value = Row<T, Width>;
  using Array = Eigen::Array<T, Width, 1>;

  static Value id() { return {}; }
  [[gnu::flatten]] static void axpy(T entry, const Value& x, Value& y) {
    Array::Map(y.values.data()) += entry * Array::Map(x.values.data());
  }
  static MPI_Op mpi_op() {
    static MPI_Op sum = [] {
      MPI_Op op = MPI_OP_NULL;
      MPI_Op_create(
          [](void* in, void* out, int* count, MPI_Datatype* /*type*/) {
            using Line = Eigen::Array<T, Eigen::Dynamic, 1>;
            const Index length = Index{*count} * Width;
            Line::Map(static_cast<T*>(out), length) += Line::Map(static_cast<T*>(in), length);
          },
          1, &op);
      return op;
    }();
    return sum;
  }
};

}  // namespace cyclic::bench

template <class T, int Width>
struct combblas::promote_trait<T, cyclic::bench::Row<T, Width>> {
  using T_promote = cyclic::bench::Row<T, Width>;
};

namespace cyclic::bench {

/// op(A) as a CombBLAS matrix with 32-bit indices. A transpose is formed here, and is not timed.
template <class T>
class CombblasProduct {
 public:
  /// Collective, on a square number of ranks.
  CombblasProduct(Op op, const DistSparseMatrix<T>& a, const KnownProduct<T>& known)
      : known_(known), a_(tile(op, a), grid()) {}

  /// The faster, in a short trial, of one SpMV on whole rows and one for each column.
  template <int Width>
  Way fastest() {
    const Way by_rows = in_strips<Width>(Width);
    const Way by_columns = in_strips<1>(Width);
    return trial(by_rows) <= trial(by_columns) ? by_rows : by_columns;
  }

 private:
  using Tile = combblas::SpDCCols<int, T>;

  static std::shared_ptr<combblas::CommGrid> grid() {
    return std::make_shared<combblas::CommGrid>(MPI_COMM_WORLD, 0, 0);
  }

  static Tile* tile(Op op, const DistSparseMatrix<T>& a) {
    const auto place = grid();
    const auto range = [side = place->GetGridRows()](Index length, int part) {
      return Holding{length / side * part, part + 1 == side ? length : length / side * (part + 1)};
    };
    const Size size = op_layout(op, a.layout()).size();
    const Holding rows = range(size.rows, place->GetRankInProcCol());
    const Holding cols = range(size.cols, place->GetRankInProcRow());
    std::vector<Triplet<T>> mine = all_entries(op, a);
    std::erase_if(
        mine, [&](auto entry) { return !rows.contains(entry.row) || !cols.contains(entry.col); });
    combblas::SpTuples<int, T> tuples(std::ssize(mine), rows.size(), cols.size());
    for (int k = 0; k < std::ssize(mine); ++k) {
      tuples.tuples[k] = {mine[k].row - rows.begin, mine[k].col - cols.begin, mine[k].value};
    }
    tuples.SortColBased();
    return new Tile(tuples, false);  // The SpParMat owns it.
  }

  static double trial(const Way& way) {
    way.run();
    MPI_Barrier(MPI_COMM_WORLD);
    const double start = MPI_Wtime();
    way.run();
    return mpi::all_reduce(MPI_Wtime() - start, mpi::Max{}, MPI_COMM_WORLD);
  }

  template <int Width>
  Way in_strips(Index width) {
    using Vector = combblas::FullyDistVec<int, Row<T, Width>>;
    const auto b = std::make_shared<std::vector<Vector>>();
    for (Index first = 0; first < width; first += Width) {
      Vector& strip = b->emplace_back(a_.getcommgrid(), a_.getncol(), Row<T, Width>());
      for (int row = 0, offset = strip.LengthUntil(); row < strip.LocArrSize(); ++row) {
        Row<T, Width> values;
        for (int k = 0; k < Width; ++k) values.values[k] = known_.b(offset + row, first + k);
        strip.SetLocalElement(row, values);
      }
    }
    // Assigning a FullyDistVec copies it, so each result is built where it stays.
    const auto c = std::make_shared<std::vector<std::unique_ptr<Vector>>>();
    const auto run = [this, b, c] {
      c->clear();
      for (const Vector& strip : *b) {
        c->emplace_back(new Vector(combblas::SpMV<RowRing<T, Width>>(a_, strip)));
      }
    };
    const auto correct = [this, c, width] {
      const Index first = c->front()->LengthUntil();
      return known_.is({first, first + c->front()->LocArrSize()}, width, [&](Index row, Index col) {
        return (*c)[col / Width]->GetLocArr()[row].values[col % Width];
      });
    };
    return {"CombBLAS", run, correct};
  }

  const KnownProduct<T>& known_;
  combblas::SpParMat<int, T, Tile> a_;
};

}  // namespace cyclic::bench
