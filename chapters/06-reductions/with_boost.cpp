// Our reductions and scans beside Boost.MPI's three routes: a built-in operation, a user operation,
// and a tree of its own for values that have no datatype.
#include <fmt/format.h>

#include <boost/mpi/collectives.hpp>
#include <functional>
#include <string>

#include "cyclic/mpi/reduce.hpp"
#include "from_scratch.hpp"
#include "launch/verdict.hpp"

using cyclic::Index;
using cyclic::from_scratch::Maybe;

// [affine]
// The map from x to scale * x + offset.
struct Affine {
  Index scale = 1;
  Index offset = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive & scale & offset;
  }
};
BOOST_IS_MPI_DATATYPE(Affine)

// f after g, which is not g after f.
struct Compose {
  Affine operator()(Affine f, Affine g) const {
    return {f.scale * g.scale, f.scale * g.offset + f.offset};
  }
};
// [/affine]

// Maybe can be serialised, but is not declared to be a datatype, so it takes Boost's own tree.
namespace boost::serialization {
template <class Archive>
void serialize(Archive& archive, Maybe& maybe, unsigned /*version*/) {
  archive & maybe.value & maybe.valid;
}
}  // namespace boost::serialization

namespace {

using namespace cyclic;

struct Results {
  Affine total;   // On rank 0 only.
  Affine prefix;  // Up to and including the caller.
};

// clang-format off: narrow, for the page
// [ours]
Results by_us(Affine f, MPI_Comm comm) {
  using namespace from_scratch;
  return {reduce_to_first(f, Compose{}, comm),
          scan_by_doubling(f, Compose{}, comm)};
}
// [/ours]

// [theirs]
Results by_boost(Affine f, MPI_Comm comm) {
  using namespace boost::mpi;
  const communicator world(comm, comm_attach);
  Affine total;
  reduce(world, f, total, Compose{}, 0);
  return {total, scan(world, f, Compose{})};
}
// [/theirs]
// clang-format on

std::vector<Index> numbers(Affine f) { return {f.scale, f.offset}; }

void compare_maps(Verdict& verdict, MPI_Comm comm) {
  const Affine f{mpi::rank(comm) + 2, 1};
  const Results ours = by_us(f, comm);
  const Results theirs = by_boost(f, comm);
  verdict.same("the scan of maps", numbers(ours.prefix), numbers(theirs.prefix));
  verdict.same("the library's scan", numbers(mpi::inclusive_scan(f, Compose{}, comm)),
               numbers(theirs.prefix));
  if (mpi::rank(comm) != 0) return;
  verdict.same("the reduction of maps", numbers(ours.total), numbers(theirs.total));
  fmt::print("maps composed:  ours {}x + {}, Boost's {}x + {}\n", ours.total.scale,
             ours.total.offset, theirs.total.scale, theirs.total.offset);
}

// Item k is valid on the ranks from k on, so no rank has the last one.
void compare_first_valid(Verdict& verdict, const boost::mpi::communicator& world) {
  std::vector<Maybe> ours(world.size() + 1);
  for (int k = 0; k <= world.rank(); ++k) ours[k] = {10.0 * world.rank() + k + 1, 1};
  std::vector<Maybe> theirs(ours.size());
  boost::mpi::all_reduce(world, ours.data(), static_cast<int>(ours.size()), theirs.data(),
                         [](Maybe lower, Maybe higher) { return lower.valid ? lower : higher; });
  from_scratch::first_valid(ours, world);
  for (std::size_t k = 0; k < ours.size(); ++k) {
    verdict.same("the first valid value", ours[k].value, theirs[k].value);
    verdict.same("whether there is one", ours[k].valid, theirs[k].valid);
  }
}

}  // namespace

int main(int argc, char** argv) {
  Verdict verdict(argc, argv);
  const boost::mpi::communicator world;
  const Index mine = world.rank() + 1;
  verdict.same("a built-in scan", from_scratch::scan_by_doubling(mine, std::plus{}, world),
               boost::mpi::scan(world, mine, std::plus<Index>{}));
  compare_maps(verdict, world);
  compare_first_valid(verdict, world);

  // Only Boost can do this: a string has no fixed size.
  const std::string joined =
      boost::mpi::all_reduce(world, std::string(mine, 'a' + world.rank() % 26), std::plus{});
  if (world.rank() == 0) fmt::print("strings joined: Boost's {}\n", joined);
  return verdict.finish();
}
