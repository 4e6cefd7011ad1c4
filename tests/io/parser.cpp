// The parser alone. It needs no MPI, so one rank plays all the readers of a file.
#include <complex>
#include <sstream>

#include "cyclic/io/market_share.hpp"
#include "harness/harness.hpp"

namespace cyclic::test {
namespace {

using Complex = std::complex<double>;

// `/` stands for a line break, and a leading `@` for the banner's first two words.
std::string file_of(std::string text) {
  std::ranges::replace(text, '/', '\n');
  return text.starts_with('@') ? "%%MatrixMarket matrix " + text.substr(1) : text;
}

// The sorted entries as text, counted from 1, or else the first reader's complaint.
template <class T = Complex>
std::string outcome(const std::string& file, int parts) {
  std::istringstream in(file);
  std::vector<std::string> lines;
  try {
    const MarketHeader header = parse_market_header(in, "a.mtx");
    Tally before;
    for (int part = 0; part < parts; ++part) {
      const Share<T> share = parse_share<T>(in, header, part, parts);
      for (const auto& [row, col, value] : finish_share(share, header, before)) {
        if (row < 0 || row >= header.size.rows || col < 0 || col >= header.size.cols) {
          FAIL_CHECK("an entry outside the matrix came from " << file);
        }
        lines.push_back(concat(row + 1, ',', col + 1, '=', std::real(value)));
        if (std::imag(value) != 0) lines.back() += concat(std::showpos, std::imag(value), 'i');
      }
      before = before.then(share.tally);
    }
  } catch (const Error& error) {
    return error.what();
  }
  std::ranges::sort(lines);
  std::string text;
  for (const std::string& line : lines) text += (text.empty() ? "" : " ") + line;
  return text;
}

struct Example {
  std::string file;
  std::string expected;
};

const std::string two_by_two = "1,1=5 2,1=-1500";

const std::vector<Example> good{
    {"@coordinate real symmetric/2 2 2/1 1 5/2 1 3/", "1,1=5 1,2=3 2,1=3"},
    {"@coordinate real symmetric/2 2 2/1 1 5/1 2 3/", "1,1=5 1,2=3 2,1=3"},
    {"@coordinate real skew-symmetric/2 2 1/2 1 3/", "1,2=-3 2,1=3"},
    {"@coordinate complex hermitian/2 2 2/1 1 5 0/2 1 3 4/", "1,1=5 1,2=3-4i 2,1=3+4i"},
    {"@coordinate complex symmetric/2 2 1/2 1 3 4/", "1,2=3+4i 2,1=3+4i"},
    {"@coordinate complex skew-symmetric/2 2 1/2 1 3 4/", "1,2=-3-4i 2,1=3+4i"},
    {"@coordinate pattern symmetric/3 3 2/3 1/2 2/", "1,3=1 2,2=1 3,1=1"},
    {"@coordinate integer general/1 3 2/1 3 -7/1 3 2/", "1,3=-7 1,3=2"},
    {"@coordinate real general/0 4 0/", ""},
    {"@coordinate real general/1000000000000 5 1/999999999999 1 2", "999999999999,1=2"},
    {"@array real general/2 3/1/2/3/4/5/6/", "1,1=1 1,2=3 1,3=5 2,1=2 2,2=4 2,3=6"},
    {"@array real general/0 4/", ""},
    {"@array integer symmetric/2 2/1/2/3/", "1,1=1 1,2=2 2,1=2 2,2=3"},
    {"@array real skew-symmetric/3 3/1/2/3/", "1,2=-1 1,3=-2 2,1=1 2,3=-3 3,1=2 3,2=3"},
    {"@array real skew-symmetric/1 1/", ""},
    {"@array complex hermitian/2 2/1 0/2 9/3 0/", "1,1=1 1,2=2-9i 2,1=2+9i 2,2=3"},
    {"@array real general/5 1/Inf/NaN/1e-999/1.5-100/.5/",
     "1,1=inf 2,1=nan 3,1=0 4,1=1.5e-100 5,1=0.5"},
    // As people save and type them.
    {"\xEF\xBB\xBF%%MatrixMarket matrix coordinate real general\r/2 2 2\r/1 1 5\r/2 1 -1500\r/",
     two_by_two},
    {"@coordinate real general\r2 2 2\r1 1 5\r2 1 -1500\r", two_by_two},
    {"/ %matrixmarket\tMATRIX  Coordinate DOUBLE General /%caf\xE9// 2\t2 2 //1 1 5.//2 1 -1.5E3",
     two_by_two},
    {"@coordinate real general/2 2 2 % size/+1 01 +5.0d0/% next/2 1 -1.5D+03 % last///",
     two_by_two},
    {"@coordinate integer general/2 2 2.0/1.0 1.000000e+00 5.0/2 1 -1.5e3/", two_by_two},
};

const std::vector<Example> bad{
    {"", "a.mtx:1: the file is empty"},
    {"\x1F\x8B\x08", "a.mtx:1: the file is compressed with gzip"},
    {std::string(257, 'a') + std::string("ustar\0", 6), "a.mtx:1: the file is a tar archive"},
    {"\xFF\xFE%", "a.mtx:1: the file is UTF-16"},
    {std::string("a.mtx\0\0\0", 8), "a.mtx:1: the file is not plain text"},
    {"%%MatrixMarket\xC2\xA0matrix array real general/",
     "a.mtx:1: the banner has a no-break space"},
    {"2 2 1/1 1 5/", "a.mtx:1: a Matrix Market file starts with"},
    {"%%MatrixMarket vector array real general/", "a.mtx:1: the banner has 'vector'"},
    {"@coordinate real/2 2 0/", "a.mtx:1: the banner has nothing where it needs general or"},
    {"@array pattern general/1 1/", "a.mtx:1: an array lists values"},
    {"@array real general/% only this/", "a.mtx:3: the file ends before its size line"},
    {"@coordinate real general/2 2/", "a.mtx:2: the number of entries is missing"},
    {"@array real general/1 1 1/5/", "a.mtx:2: the size line should hold only rows and columns"},
    {"@coordinate real general/-2 2 0/", "a.mtx:2: the number of rows must lie between"},
    {"@coordinate real general/2 99999999999999999999 0/", "is too large for 64 bits"},
    {"@coordinate real general/1152921504606846977 1 0/", "a.mtx:2: the number of rows must lie"},
    {"@coordinate real general/2 2 999999999999/1 1 5/",
     "a.mtx:2: this line promises 999999999999"},
    {"@array real general/9999999999 9999999999/1/", "a.mtx:2: an array of"},
    {"@coordinate real symmetric/2 3 0/", "a.mtx:2: a matrix with a symmetry must be square"},
    {"@coordinate real general/2 2 2/1 1 5/",
     "a.mtx:2: this line promises 2 entries, but the file ends at line 3 after 1"},
    {"@coordinate real general/2 2 1/1 1 5/2 2 6/junk/",
     "a.mtx:2: this line promises 1 entries, but the file has more"},
    {"@coordinate real general/2 2 2/1 1 5//2 1", "a.mtx:5: the value is missing"},
    {"@coordinate real general/2 2 2/1 1 5/%/3 1 5/", "a.mtx:5: the row 3 is outside 1 to 2"},
    {"@coordinate real general/2 2 2/1 0 5/9 9 9/",
     "a.mtx:3: the column 0 is outside 1 to 2; Matrix Market counts from 1"},
    {"@coordinate real general/2 2 1/1.5 1 5/", "a.mtx:3: the row '1.5' is not a whole number"},
    {"@coordinate real general/2 2 1/1 1 2,5/",
     "a.mtx:3: the value '2,5' is not a number; write a decimal point"},
    {"@coordinate real general/2 2 1/1 1 \xE2\x88\x92"
     "5/",
     "not plain ASCII"},
    {"@coordinate real general/2 2 1/1 1 5%/", "a.mtx:3: the value '5%' is not a number"},
    {"@coordinate real general/2 2 1/1 1 +-5/", "a.mtx:3: the value '+-5' is not a number"},
    {"@coordinate real general/2 2 1/1 1 1e999/",
     "a.mtx:3: the value '1e999' is outside the range of double"},
    {"@coordinate integer general/2 2 1/1 1 2.5/",
     "a.mtx:3: the integer '2.5' is not a whole number"},
    {"@coordinate complex general/2 2 1/1 1 5/", "a.mtx:3: the imaginary part is missing"},
    {"@coordinate pattern general/2 2 1/1 1 5/", "a.mtx:3: '5' is one field too many"},
    {"@array real general/2 2/1 2/3 4/", "a.mtx:3: '2' is one field too many"},
    {"@coordinate real skew-symmetric/2 2 1/1 1 5/",
     "a.mtx:3: a skew-symmetric matrix has only zeros"},
    {"@coordinate real symmetric/2 2 3/2 1 3/1 1 1/1 2 3/",
     "a.mtx:5: this entry and the one on line 3"},
};

// One to three small changes, of the kinds that editors and broken transfers make.
std::string mutated(std::string file, Random& random) {
  static const std::vector<std::string> pieces{"\n",
                                               "\r",
                                               " ",
                                               "%",
                                               "-",
                                               "+",
                                               ".",
                                               ",",
                                               "e",
                                               "D",
                                               "0",
                                               "1",
                                               "2",
                                               "9999999999999999999",
                                               "1152921504606846976",
                                               "e308",
                                               "nan",
                                               "\xFF",
                                               std::string(1, '\0')};
  for (int changes = 1 + random.below(3); changes > 0 && !file.empty(); --changes) {
    // Mostly spare the banner, or few files would get past it.
    const std::size_t spared = random.below(8) == 0 ? 0 : file.find_first_of("\r\n") + 1;
    const std::size_t at = spared + random.below(file.size() - spared + 1);
    const std::string& piece = pieces[random.below(pieces.size())];
    switch (random.below(5)) {
      case 0: file.resize(at); break;
      case 1: file.erase(at, 1 + random.below(6)); break;
      case 2: file.insert(at, file.substr(at, random.below(12))); break;
      case 3: file.insert(at, piece); break;
      default: file.replace(at, 1, piece);
    }
  }
  return file;
}

}  // namespace

TEST_CASE("every form of file gives its matrix, wherever the shares begin") {
  for (const auto& [file, expected] : good) {
    for (int parts = 1 + world_rank(); parts < 40; parts += world_size()) {
      INFO(file << " in " << parts << " shares");
      CHECK(outcome(file_of(file), parts) == expected);
    }
  }
}

TEST_CASE("a bad file gets its name, line and cause, wherever the shares begin") {
  for (const auto& [file, expected] : bad) {
    const std::string alone = outcome(file_of(file), 1);
    INFO(file << "\ngave: " << alone);
    CHECK(alone.contains(expected));
    CHECK(outcome(file_of(file), 2 + world_rank()) == alone);
    CHECK(outcome(file_of(file), 50) == alone);
  }
}

TEST_CASE("values must suit the type that they are read as") {
  const std::string start = file_of("@array real general/1 1/");
  CHECK(outcome<Index>(start + "0.5", 1) == "a.mtx:3: the value '0.5' is not a whole number");
  CHECK(outcome<float>(start + "1e39", 1) ==
        "a.mtx:3: the value '1e39' is outside the range of float");
  CHECK(outcome<float>(start + "1e-60", 1) == "1,1=0");
}

TEST_CASE(
    "an unsigned integer is rounded to a floating-point type, and exact or refused as Index") {
  const std::string start = file_of("@array unsigned-integer general/1 1/");
  const auto parse_value = [&]<class T>(T /*type*/, const std::string& text) {
    std::istringstream in(start + text);
    return parse_share<T>(in, parse_market_header(in, "a.mtx"), 0, 1).triplets.at(0).value;
  };
  CHECK(parse_value(0.0, "18446744073709551615") == 0x1p64);
  CHECK(parse_value(0.0, "+9223372036854775808") == 0x1p63);
  CHECK(parse_value(0.0, "-9223372036854775808") == -0x1p63);
  CHECK(parse_value(Complex(), "9223372036854777856") == Complex(0x1p63 + 2048));
  // 2^63 + 2^39 + 1. Rounding to double first would give 2^63.
  CHECK(parse_value(0.0F, "9223372586610589697") == 0x1p63F + 0x1p40F);
  CHECK(parse_value(Index{}, "9223372036854775807") == std::numeric_limits<Index>::max());
  CHECK_THAT(outcome<Index>(start + "9223372036854775808", 1),
             contains("a.mtx:3: the value '9223372036854775808' is too large for 64 bits"));
  CHECK_THAT(outcome(start + "18446744073709551616", 1),
             contains("a.mtx:3: the integer '18446744073709551616' is too large for 64 bits"));
}

TEST_CASE("a line may be as long as the limit, and no longer") {
  const std::string start = file_of("@array real general/2 1/1/");
  const int parts = 1 + world_rank();
  CHECK(outcome(start + std::string(longest_line - 1, ' ') + "2\n", parts) == "1,1=1 2,1=2");
  CHECK(outcome(start + std::string(longest_line, ' ') + "2\n", parts) ==
        "a.mtx:4: the line is longer than 1048576 bytes");
}

TEST_CASE("fuzz: a damaged file is read or refused, and alike by any number of readers") {
  const char* setting = std::getenv("CYCLIC_FUZZ_FILES");
  const int files = (setting == nullptr ? 3000 : std::stoi(setting)) / world_size();
  Random random(100 * world_size() + world_rank());
  int refused = 0;
  for (int trial = 0; trial < files; ++trial) {
    const std::string file = mutated(file_of(good[random.below(good.size())].file), random);
    INFO(file);
    const std::string alone = outcome(file, 1);
    CHECK(outcome(file, 2 + random.below(12)) == alone);
    refused += alone.starts_with("a.mtx:");
  }
  CHECK(refused > files / 2);
  CHECK(refused < files * 99 / 100);
}

}  // namespace cyclic::test
