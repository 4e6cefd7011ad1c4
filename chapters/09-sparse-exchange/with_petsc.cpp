// Our two ways to find unknown senders beside the three of PETSc's PetscCommBuildTwoSided.
#include <fmt/ranges.h>

#include "crosscheck/petsc_session.hpp"
#include "cyclic/mpi/sparse_exchange.hpp"
#include "from_scratch.hpp"
#include "launch/show.hpp"
#include "launch/verdict.hpp"
#include "pattern.hpp"

namespace {

using namespace cyclic;
using namespace cyclic::crosscheck;
using from_scratch::Mail;

// clang-format off: narrow, for the page
// [theirs]
// Every list must have the same length, n.
Mail by_petsc(const Mail& outgoing, int n,
              MPI_Comm comm) {
  std::vector<int> to;
  std::vector<double> sent;
  for (const auto& [rank, list] : outgoing) {
    to.push_back(rank);
    for (double x : list) sent.push_back(x);
  }
  int senders = 0;
  int* from = nullptr;  // PETSc allocates
  double* got = nullptr;  // these two.
  petsc_call(PetscCommBuildTwoSided(
      comm, n, MPI_DOUBLE, std::ssize(to),
      to.data(), sent.data(), &senders, &from,
      static_cast<void*>(&got)));

  Mail incoming;
  for (int k = 0; k < senders; ++k) {
    const double* list = got + k * n;
    incoming[from[k]].assign(list, list + n);
  }
  petsc_call(PetscFree(from));
  petsc_call(PetscFree(got));
  return incoming;
}
// [/theirs]
// clang-format on

// Each sender, followed by its list.
std::vector<double> flat(const Mail& mail) {
  std::vector<double> numbers;
  for (const auto& [rank, list] : mail) {
    numbers.push_back(rank);
    numbers.insert(numbers.end(), list.begin(), list.end());
  }
  return numbers;
}

}  // namespace

int main(int argc, char** argv) {
  Verdict verdict(argc, argv);
  const PetscSession petsc(&argc, &argv);
  MPI_Comm comm = MPI_COMM_WORLD;
  const int me = mpi::rank(comm);
  const int ranks = mpi::size(comm);

  Mail lopsided;
  for (const int to : from_scratch::destinations_of(me, ranks)) lopsided[to] = {10.0 * me + to, -1};
  const Mail to_rank_0{{0, {me + 0.5, -1}}};  // Rank 0 writes to itself too.

  PetscBuildTwoSidedType chosen = PETSC_BUILDTWOSIDED_NOTSET;
  petsc_call(PetscCommBuildTwoSidedGetType(comm, &chosen));
  if (me == 0) fmt::print("PETSc chooses {}\n", PetscBuildTwoSidedTypes[chosen]);
  print_in_rank_order(fmt::format("rank {} gets {}\n", me, by_petsc(lopsided, 2, comm)), comm);

  int tag = 0;
  for (const Mail& outgoing : {to_rank_0, lopsided, Mail{}}) {
    const Mail ours[] = {from_scratch::exchange_by_nbx(outgoing, ++tag, comm),
                         from_scratch::exchange_by_reduce_scatter(outgoing, ++tag, comm),
                         mpi::sparse_exchange(outgoing, comm)};
    for (const auto method : {PETSC_BUILDTWOSIDED_IBARRIER, PETSC_BUILDTWOSIDED_REDSCATTER,
                              PETSC_BUILDTWOSIDED_ALLREDUCE}) {
      petsc_call(PetscCommBuildTwoSidedSetType(comm, method));
      const Mail theirs = by_petsc(outgoing, 2, comm);
      for (const Mail& mail : ours) {
        verdict.same(concat("mail by ", PetscBuildTwoSidedTypes[method]), flat(mail), flat(theirs));
      }
    }
  }
  return verdict.finish();
}
