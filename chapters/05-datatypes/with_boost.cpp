// Our datatypes beside those that Boost.MPI derives from serialisation code.
#include <fmt/ranges.h>

#include <boost/mpi/communicator.hpp>
#include <boost/mpi/skeleton_and_content.hpp>
#include <numeric>

#include "cyclic/layout/error.hpp"
#include "from_scratch.hpp"
#include "launch/verdict.hpp"

using cyclic::from_scratch::Sample;

// clang-format off: narrow, for the page
// [theirs]
namespace boost::serialization {
template <class Archive>
void serialize(Archive& archive, Sample& sample,
               unsigned /*version*/) {
  archive & sample.value & sample.id;
}
}  // namespace boost::serialization

BOOST_IS_MPI_DATATYPE(Sample)
// [/theirs]
// clang-format on

namespace {

using namespace cyclic;
using Samples = std::vector<Sample>;

// clang-format off: narrow, for the page
// [content]
struct Transposed {
  double* data;
  int rows, cols, leading_dimension;

  template <class Archive>
  void serialize(Archive& archive,
                 unsigned /*version*/) {
    for (int i = 0; i < rows; ++i) {
      for (int j = 0; j < cols; ++j) {
        archive & data[i + j * leading_dimension];
      }
    }
  }
};
// [/content]
// clang-format on

MPI_Aint extent_of(MPI_Datatype type) {
  MPI_Aint lower_bound = 0;
  MPI_Aint extent = 0;
  MPI_Type_get_extent(type, &lower_bound, &extent);
  return extent;
}

std::vector<double> members_of(const Samples& samples) {
  std::vector<double> members;
  for (const Sample& sample : samples)
    members.insert(members.end(), {sample.value, 1. * sample.id});
  return members;
}

// Every rank sends three samples to the next one.
void compare_structs(Verdict& verdict, const boost::mpi::communicator& world) {
  const int next = (world.rank() + 1) % world.size();
  const int previous = (world.rank() + world.size() - 1) % world.size();
  Samples sent;
  for (int id = 1; id <= 3; ++id) sent.push_back({world.rank() + id / 4.0, id, {}});

  const auto by_mpi = [&](MPI_Datatype type) {
    Samples arrived(3);
    MPI_Sendrecv(sent.data(), 3, type, next, 0, arrived.data(), 3, type, previous, 0, world,
                 MPI_STATUS_IGNORE);
    MPI_Type_free(&type);
    return members_of(arrived);
  };
  const auto by_boost = [&](int at_once) {
    Samples arrived(3);
    for (int first = 0; first < 3; first += at_once) {
      boost::mpi::request send = world.isend(next, 0, &sent[first], at_once);
      world.recv(previous, 0, &arrived[first], at_once);
      send.wait();
    }
    return members_of(arrived);
  };
  const std::vector<double> ours = by_mpi(from_scratch::sample_type());
  const std::vector<double> one_by_one = by_boost(1);
  const std::vector<double> as_array = by_boost(3);
  verdict.same("samples sent one by one", ours, one_by_one);
  // Boost does not resize its type, so an array goes wrong just as with our first attempt.
  verdict.same("an array, with no resizing", by_mpi(from_scratch::members_type()), as_array);

  if (world.rank() != 0) return;
  fmt::print("sizeof(Sample) is {}, and Boost's extent is {}\n", sizeof(Sample),
             extent_of(boost::mpi::get_mpi_datatype<Sample>()));
  fmt::print("sample_type, as an array  {}\nBoost, one by one         {}\n", fmt::join(ours, " "),
             fmt::join(one_by_one, " "));
  fmt::print("Boost, as an array        {}\n", fmt::join(as_array, " "));
}

void compare_transposes(Verdict& verdict, int rows, int cols) {
  const int leading_dimension = rows + 2;
  std::vector<double> matrix(leading_dimension * cols);
  std::ranges::iota(matrix, 1);

  std::vector<double> ours(rows * cols);
  MPI_Datatype type = from_scratch::transposing_type(rows, cols, leading_dimension);
  from_scratch::typed_copy(matrix.data(), type, ours.data(), rows * cols, MPI_DOUBLE);
  MPI_Type_free(&type);

  // Boost's type holds absolute addresses, so its buffer is MPI_BOTTOM.
  std::vector<double> theirs(rows * cols);
  const boost::mpi::content content =
      boost::mpi::get_content(Transposed{matrix.data(), rows, cols, leading_dimension});
  from_scratch::typed_copy(MPI_BOTTOM, content.get_mpi_datatype(), theirs.data(), rows * cols,
                           MPI_DOUBLE);
  verdict.same(concat("the transpose of ", Size{rows, cols}), ours, theirs);
}

}  // namespace

int main(int argc, char** argv) {
  Verdict verdict(argc, argv);
  const boost::mpi::communicator world;  // With no boost::mpi::environment, MPI stays ours to end.
  compare_structs(verdict, world);
  for (const int rows : {0, 1, 2 + world.rank()}) compare_transposes(verdict, rows, 3);
  return verdict.finish();
}
