#include "cyclic/sparse/generators.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "cyclic/layout/error.hpp"
#include "cyclic/layout/fingerprint.hpp"
#include "cyclic/mpi/agree.hpp"

namespace cyclic {
namespace {

// The random numbers of one draw, by SplitMix64. They depend on the seed and the draw's number
// alone, so it does not matter which rank makes the draw.
class Draw {
 public:
  Draw(std::uint64_t seed, Index number)
      : state_(detail::mix_bits(detail::mix_bits(seed) + number)) {}

  Index below(Index bound) {
    state_ += 0x9E3779B97F4A7C15;
    return static_cast<Index>(detail::mix_bits(state_) % bound);
  }

 private:
  std::uint64_t state_;
};

template <class T>
T random_value(Draw& draw) {
  if constexpr (std::floating_point<T>) {
    const Index step = draw.below(128) - 64;
    return static_cast<T>(step < 0 ? step : step + 1) / 64;
  } else {
    using Real = typename T::value_type;
    return {random_value<Real>(draw), random_value<Real>(draw)};
  }
}

Holding my_share(Index count, const Grid& grid) {
  return DealtAxis(even_ranges(VC), count, grid.shape(), "row")
      .holding(grid.shape().vc_rank(grid.position()));
}

// Beside an assembly this check is cheap, so it does not wait for the checked mode.
void agree_on(const std::string& arguments, const Grid& grid) {
  mpi::require_same(arguments, grid.private_comm());
}

template <class T>
std::vector<Triplet<T>> reserve_triplets(Index capacity, const Grid& grid) {
  std::vector<Triplet<T>> triplets;
  mpi::fail_together(grid.private_comm(), [&] { triplets.reserve(capacity); });
  return triplets;
}

template <class T, class Position>
std::vector<Triplet<T>> my_draws(const Grid& grid, Index draws, std::uint64_t seed,
                                 Position position) {
  require(draws >= 0, "cannot draw ", draws, " entries");
  const Holding mine = my_share(draws, grid);
  std::vector<Triplet<T>> triplets = reserve_triplets<T>(mine.size(), grid);
  for (Index number = mine.begin; number < mine.end; ++number) {
    Draw draw(seed, number);
    const GlobalIndex index = position(draw);
    triplets.push_back({index.row, index.col, random_value<T>(draw)});
  }
  return triplets;
}

}  // namespace

template <SparseScalar T>
DistSparseMatrix<T> stencil_matrix(const Grid& grid, Mesh mesh, Partition partition) {
  const std::string name = concat("a mesh of ", mesh.x, 'x', mesh.y, 'x', mesh.z, " points");
  agree_on(name, grid);
  constexpr Index most = Index{1} << 31;
  require(std::min({mesh.x, mesh.y, mesh.z}) >= 1 && mesh.x <= most / mesh.y / mesh.z, name,
          " must have from 1 to 2^31 in all");
  const Index points = mesh.x * mesh.y * mesh.z;
  const std::array<std::pair<Index, Index>, 3> axes{
      {{mesh.x, 1}, {mesh.y, mesh.x}, {mesh.z, mesh.x * mesh.y}}};
  const Index dimensions = std::ranges::count_if(axes, [](auto axis) { return axis.first > 1; });

  const Holding mine = my_share(points, grid);
  std::vector<Triplet<T>> triplets = reserve_triplets<T>(mine.size() * (2 * dimensions + 1), grid);
  for (Index point = mine.begin; point < mine.end; ++point) {
    triplets.push_back({point, point, T(2 * dimensions)});
    for (const auto& [length, step] : axes) {
      const Index coordinate = point / step % length;
      if (coordinate > 0) triplets.push_back({point, point - step, T(-1)});
      if (coordinate + 1 < length) triplets.push_back({point, point + step, T(-1)});
    }
  }
  return {grid, {points, points}, std::move(triplets), partition};
}

template <SparseScalar T>
DistSparseMatrix<T> random_matrix(const Grid& grid, Size size, Index draws, std::uint64_t seed,
                                  Partition partition) {
  agree_on(concat(draws, " draws in ", size, " with seed ", seed), grid);
  require(draws <= 0 || (size.rows > 0 && size.cols > 0), "a ", size,
          " matrix has no room for entries");
  const auto anywhere = [size](Draw& draw) {
    return GlobalIndex{draw.below(size.rows), draw.below(size.cols)};
  };
  return {grid, size, my_draws<T>(grid, draws, seed, anywhere), partition};
}

template <SparseScalar T>
DistSparseMatrix<T> rmat_matrix(const Grid& grid, int scale, Index draws, std::uint64_t seed,
                                Partition partition) {
  agree_on(concat(draws, " draws at scale ", scale, " with seed ", seed), grid);
  require(0 <= scale && scale <= 31, "an R-MAT scale lies between 0 and 31, not ", scale);
  const auto by_quarters = [scale](Draw& draw) {
    GlobalIndex index;
    for (int level = 0; level < scale; ++level) {
      const Index percent = draw.below(100);
      const int quarter = (percent >= 57) + (percent >= 57 + 19) + (percent >= 57 + 19 + 19);
      index = {2 * index.row + quarter / 2, 2 * index.col + quarter % 2};
    }
    return index;
  };
  const Index side = Index{1} << scale;
  return {grid, {side, side}, my_draws<T>(grid, draws, seed, by_quarters), partition};
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define CYCLIC_COMPILE(T)                                                                         \
  template DistSparseMatrix<T> stencil_matrix(const Grid&, Mesh, Partition);                      \
  template DistSparseMatrix<T> random_matrix(const Grid&, Size, Index, std::uint64_t, Partition); \
  template DistSparseMatrix<T> rmat_matrix(const Grid&, int, Index, std::uint64_t, Partition);
// NOLINTEND(bugprone-macro-parentheses)
CYCLIC_FOR_SPARSE_SCALARS(CYCLIC_COMPILE)

}  // namespace cyclic
