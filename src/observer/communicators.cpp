#include "observer/communicators.hpp"

#include <array>
#include <numeric>

namespace cyclic::observer {
namespace {

struct Table {
  std::map<MPI_Comm, std::uint64_t> numbers;
  std::map<std::uint64_t, Communicator> known{{0, {}}};
  std::map<std::vector<Index>, int> made_with_members;
};

Table& table() {
  static auto* const instance = new Table;
  return *instance;
}

// All members make their common communicators in the same order. So "the third one with these
// members" names a communicator on each of them, without a message.
std::uint64_t number_for(const std::vector<Index>& members) {
  std::string key = std::to_string(++table().made_with_members[members]);
  for (const Index member : members) key += ' ' + std::to_string(member);
  return std::hash<std::string>{}(key) | 1U;
}

void enter(Event event, MPI_Comm comm, MPI_Comm model) {
  int is_inter = 0;
  PMPI_Comm_test_inter(model, &is_inter);
  if (is_inter != 0) {
    table().numbers[comm] = 0;
    return;
  }
  MPI_Group group = MPI_GROUP_NULL;
  PMPI_Comm_group(model, &group);
  event.numbers = world_ranks(group);
  event.comm = table().numbers[comm] = number_for(event.numbers);
  Communicator& entry =
      table().known[event.comm] = {.number = event.comm, .members = event.numbers};
  PMPI_Comm_rank(model, &entry.rank);
  record(event);
}

}  // namespace

const Communicator& communicator(MPI_Comm comm) {
  if (mpi_calls_itself()) return communicator(std::uint64_t{0});
  const auto lock = lock_tables();
  if (!table().numbers.contains(comm)) {
    std::array<char, MPI_MAX_OBJECT_NAME> name{};
    int length = 0;
    PMPI_Comm_get_name(comm, name.data(), &length);
    enter({{.kind = Kind::Communicator}, "", name.data()}, comm, comm);
  }
  return table().known[table().numbers[comm]];
}

const Communicator& communicator(std::uint64_t number) {
  const auto lock = lock_tables();
  return table().known[number];
}

std::uint64_t comm_number(MPI_Comm comm) { return communicator(comm).number; }

void introduce(const Call& call, MPI_Comm comm, MPI_Comm model) {
  const auto lock = lock_tables();
  enter(call.event(Kind::Communicator), comm, model);
}

void forget(MPI_Comm comm) {
  const auto lock = lock_tables();
  table().numbers.erase(comm);
}

std::vector<Index> world_ranks(MPI_Group group) {
  int size = 0;
  PMPI_Group_size(group, &size);
  std::vector<int> ranks(size);
  std::vector<int> translated(size);
  std::ranges::iota(ranks, 0);
  MPI_Group world = MPI_GROUP_NULL;
  PMPI_Comm_group(MPI_COMM_WORLD, &world);
  PMPI_Group_translate_ranks(group, size, ranks.data(), world, translated.data());
  PMPI_Group_free(&world);
  PMPI_Group_free(&group);
  return {translated.begin(), translated.end()};
}

}  // namespace cyclic::observer
