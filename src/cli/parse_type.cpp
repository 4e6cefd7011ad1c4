#include "cli/parse_type.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

#include "cyclic/layout/error.hpp"
#include "cyclic/mpi/extent.hpp"
#include "cyclic/mpi/mpi_error.hpp"

namespace cyclic::cli {
namespace {

// Together these keep MPI's own sums inside 64 bits, and the nesting shallow.
constexpr int largest_number = 10'000;
constexpr Index most_bytes = Index{1} << 30;
constexpr std::size_t longest_text = 1000;

// Reads from left to right. Every member skips the spaces and commas before what it reads.
class Parser {
 public:
  explicit Parser(std::string_view text) : rest_(text) {}

  mpi::Datatype type() {
    const std::map<std::string, MPI_Datatype> built_in{
        {"char", MPI_CHAR}, {"int", MPI_INT}, {"float", MPI_FLOAT}, {"double", MPI_DOUBLE}};
    const std::string name = word();
    if (built_in.contains(name)) return mpi::Datatype(built_in.at(name));
    mpi::Datatype made = mpi::commit(construct(name));
    expect(take(')'), "')'");
    const auto [size, lb, extent, true_lb, true_extent] = mpi::bounds_of(made.get());
    const Index reach = std::max({size, std::abs(lb), std::abs(extent)});
    require(reach <= most_bytes && (size == 0 || std::abs(true_lb) + true_extent <= most_bytes),
            "a type may reach over ", most_bytes, " bytes here, and this ", name, " has more");
    return made;
  }

  void finish() {
    skip();
    expect(rest_.empty(), "the end");
  }

 private:
  MPI_Datatype construct(const std::string& name) {
    const std::vector<std::string> known{"contiguous", "vector", "hvector",  "indexed",
                                         "hindexed",   "struct", "subarray", "resized"};
    require(std::ranges::count(known, name) == 1, "there is no type '", name,
            "'; choose char, int, float, double, contiguous, vector, hvector, indexed, hindexed, "
            "struct, subarray or resized");
    expect(take('('), "'('");
    if (name == "subarray") return subarray();
    if (name.ends_with("indexed") || name == "struct") return blocks(name);

    MPI_Datatype made = MPI_DATATYPE_NULL;
    if (name == "resized") {
      const mpi::Datatype old = type();
      const int lower_bound = number();
      check_mpi(MPI_Type_create_resized(old.get(), lower_bound, number(), &made));
    } else if (const int count = number(0); name == "contiguous") {
      check_mpi(MPI_Type_contiguous(count, type().get(), &made));
    } else {
      const int length = number(0);
      const int stride = number();
      if (name == "vector") check_mpi(MPI_Type_vector(count, length, stride, type().get(), &made));
      if (name == "hvector")
        check_mpi(MPI_Type_create_hvector(count, length, stride, type().get(), &made));
    }
    return made;
  }

  MPI_Datatype blocks(const std::string& name) {
    const std::vector<int> lengths = list(0);
    const std::vector<int> starts = list();
    require(starts.size() == lengths.size(), name, " needs a start for each length");
    const std::vector<MPI_Aint> bytes(starts.begin(), starts.end());
    const int count = static_cast<int>(lengths.size());
    MPI_Datatype made = MPI_DATATYPE_NULL;
    if (name == "indexed") {
      check_mpi(MPI_Type_indexed(count, lengths.data(), starts.data(), type().get(), &made));
    } else if (name == "hindexed") {
      check_mpi(MPI_Type_create_hindexed(count, lengths.data(), bytes.data(), type().get(), &made));
    } else {
      std::vector<mpi::Datatype> members;
      std::vector<MPI_Datatype> handles;
      expect(take('['), "'['");
      while (!take(']')) handles.push_back(members.emplace_back(type()).get());
      require(handles.size() == lengths.size(), "struct needs a type for each length");
      check_mpi(MPI_Type_create_struct(count, lengths.data(), bytes.data(), handles.data(), &made));
    }
    return made;
  }

  MPI_Datatype subarray() {
    const std::vector<int> sizes = list(1);
    const std::vector<int> lengths = list(1);
    const std::vector<int> starts = list(0);
    require(sizes.size() <= 2 && lengths.size() == sizes.size() && starts.size() == sizes.size(),
            "subarray needs a size, a length and a start for each of 1 or 2 axes");
    for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
      require(starts[axis] + lengths[axis] <= sizes[axis], "the subarray sticks out on axis ",
              axis);
    }
    MPI_Datatype made = MPI_DATATYPE_NULL;
    check_mpi(MPI_Type_create_subarray(static_cast<int>(sizes.size()), sizes.data(), lengths.data(),
                                       starts.data(), MPI_ORDER_FORTRAN, type().get(), &made));
    return made;
  }

  std::vector<int> list(int least = -largest_number) {
    expect(take('['), "'['");
    std::vector<int> numbers{number(least)};
    while (!take(']')) numbers.push_back(number(least));
    return numbers;
  }

  int number(int least = -largest_number) {
    skip();
    int value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    expect(error == std::errc() && least <= value && value <= largest_number,
           concat("a number from ", least, " to ", largest_number));
    rest_.remove_prefix(end - rest_.data());
    return value;
  }

  std::string word() {
    skip();
    std::string letters;
    for (const unsigned char letter : rest_) {
      if (std::isalpha(letter) == 0 && letter != '_') break;
      letters += static_cast<char>(std::tolower(letter));
    }
    expect(!letters.empty(), "a type");
    rest_.remove_prefix(letters.size());
    return letters.starts_with("mpi_") ? letters.substr(4) : letters;
  }

  bool take(char mark) {
    skip();
    const bool found = rest_.starts_with(mark);
    if (found) rest_.remove_prefix(1);
    return found;
  }

  void skip() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" ,"), rest_.size())); }

  void expect(bool found, const std::string& what) const {
    require(found, "expected ", what, rest_.empty() ? " at the end" : concat(" at '", rest_, '\''));
  }

  std::string_view rest_;
};

}  // namespace

mpi::Datatype parse_type(std::string_view text) {
  require(text.size() <= longest_text, "a type may have up to ", longest_text, " characters");
  Parser parser(text);
  mpi::Datatype type = parser.type();
  parser.finish();
  return type;
}

}  // namespace cyclic::cli
