// Says how a result differs from the right one, in words and as a picture.
#include <algorithm>

#include "check/run.hpp"
#include "draw/matrices.hpp"
#include "observer/observer.hpp"

namespace cyclic::check {
namespace {

constexpr const char* undefined_note =
    "\"undefined\" is a value that was never set, that MPI leaves undefined, or that is read "
    "before MPI_Wait.";

std::string drawn(const std::string& sentence, const draw::Band& band, bool shows_undefined) {
  std::string text = draw::to_text({sentence, {band}, shows_undefined ? undefined_note : ""});
  text.pop_back();
  return text;
}

Index storage_size(Size local, Index leading_dimension) {
  return local.elements() == 0 ? 0 : std::max(leading_dimension, local.rows) * local.cols;
}

std::optional<GlobalIndex> find_entry(const Run& run, Size size, double value) {
  for (Index col = 0; col < size.cols; ++col) {
    for (Index row = 0; row < size.rows; ++row) {
      if (run.entry({row, col}) == value) return GlobalIndex{row, col};
    }
  }
  return std::nullopt;
}

std::string short_name(GlobalIndex index) { return concat(index.row, ',', index.col); }

}  // namespace

std::vector<double> Run::local_part(const Layout& layout, Index leading_dimension) const {
  const Size local = layout.local_size(rank_);
  std::vector<double> part(storage_size(local, leading_dimension));
  std::ranges::fill(std::as_writable_bytes(std::span(part)), std::byte{observer::poison});
  const Holding rows = layout.held_rows(rank_);
  const Holding cols = layout.held_cols(rank_);
  for (Index col = 0; col < local.cols; ++col) {
    for (Index row = 0; row < local.rows; ++row) {
      part[offset_of({row, col}, std::max(leading_dimension, local.rows))] =
          entry({rows.to_global(row), cols.to_global(col)});
    }
  }
  return part;
}

bool Run::expect_local(const Layout& layout, std::span<const double> actual,
                       Index leading_dimension) {
  return expect_local(
      layout, actual, layout.size(), [](GlobalIndex index) { return index; }, leading_dimension);
}

bool Run::expect_local(const Layout& layout, std::span<const double> actual, Size source_size,
                       const std::function<GlobalIndex(GlobalIndex)>& source,
                       Index leading_dimension) {
  const Size local = layout.local_size(rank_);
  if (std::ssize(actual) != storage_size(local, leading_dimension)) {
    return fail(drawn(
        concat("Rank ", rank_, " should hold a ", local, " local matrix, stored with size() ",
               storage_size(local, leading_dimension), ", but the size() is ", actual.size(), '.'),
        {draw::owners_panel(layout)}, false));
  }
  const Holding rows = layout.held_rows(rank_);
  const Holding cols = layout.held_cols(rank_);
  const auto global = [&](LocalIndex at) {
    return GlobalIndex{rows.to_global(at.row), cols.to_global(at.col)};
  };
  const auto value = [&](LocalIndex at) {
    return actual[offset_of(at, std::max(leading_dimension, local.rows))];
  };
  const auto wrong = [&](LocalIndex at) { return value(at) != entry(source(global(at))); };

  LocalIndex first;
  for (Index k = 0;; ++k) {
    if (k == local.elements()) return true;
    first = {k % local.rows, k / local.rows};
    if (wrong(first)) break;
  }
  const std::optional<GlobalIndex> intruder = find_entry(*this, source_size, value(first));
  const GlobalIndex wanted = source(global(first));
  const bool moved = wanted != global(first);
  const std::string sentence = concat(
      "Element ", global(first), moved ? concat(" of the result, the input's ", wanted, ',') : "",
      " belongs on rank ", rank_, " at local index ", first, ", but ",
      intruder ? concat(moved ? "the input's " : "element ", *intruder)
               : "the value " + text_of(value(first)),
      " is there.");

  bool shows_undefined = false;
  const draw::Panel expected =
      draw::table(concat("expected on rank ", rank_), local, [&](Index row, Index col) {
        return draw::Cell{short_name(source(global({row, col}))), rank_};
      });
  const draw::Panel found = draw::table("actual", local, [&](Index row, Index col) {
    const std::optional<GlobalIndex> element = find_entry(*this, source_size, value({row, col}));
    const std::string text = element ? short_name(*element) : text_of(value({row, col}));
    shows_undefined |= text == "undefined";
    return draw::Cell{text, wrong({row, col}) ? draw::no_rank : rank_, wrong({row, col})};
  });
  return fail(drawn(sentence, {expected, found}, shows_undefined));
}

bool Run::fail_on_values(const std::string& what, std::size_t first_wrong,
                         const std::vector<std::string>& expected,
                         const std::vector<std::string>& actual) {
  std::string sentence =
      concat(on_rank(), what, " should have ", expected.size(),
             expected.size() == 1 ? " value" : " values", ", but has ", actual.size(), '.');
  if (expected.size() == actual.size()) {
    sentence = concat(on_rank(), "entry ", first_wrong, " of ", what, " should be ",
                      expected[first_wrong], ", but is ", actual[first_wrong], '.');
  }
  // A window of entries around the first wrong one.
  constexpr std::size_t window = 10;
  const std::size_t begin = first_wrong < window ? 0 : first_wrong - window / 2;
  const std::size_t end = std::min(begin + window, std::max(expected.size(), actual.size()));
  draw::Panel panel{.title = what, .col_labels = {"expected", "actual"}};
  bool shows_undefined = false;
  for (std::size_t k = begin; k < end; ++k) {
    const std::string right = k < expected.size() ? expected[k] : "-";
    const std::string found = k < actual.size() ? actual[k] : "-";
    shows_undefined |= found == "undefined";
    panel.row_labels.push_back(concat(k));
    panel.cells.push_back({{right}, {found, draw::no_rank, right != found}});
  }
  return fail(drawn(sentence, {panel}, shows_undefined));
}

}  // namespace cyclic::check
