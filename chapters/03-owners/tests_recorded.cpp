// This chapter's code and the library's, against what Elemental once answered.
#include "cyclic/dense/view.hpp"
#include "harness/replay.hpp"
#include "launch/samples.hpp"
#include "owner_table.hpp"

namespace cyclic::test {
namespace {

DistMatrix<double> next_matrix(Question& question) {
  DistMatrix<double> matrix(question.grid, question.layout());
  fill(matrix, sample::numbered);
  return matrix;
}

template <Distributed A>
void expect_placed(const Question& question, const A& matrix) {
  const auto [rows, cols, root] = matrix.layout().distribution();
  std::vector<double> answer{1.0 * rows.align, 1.0 * cols.align, 1.0 * root};
  for (const double value : sample::flat(matrix.local())) answer.push_back(value);
  question.expect(answer);
}

void owners(Question& question) {
  const Layout layout = question.layout();
  std::vector<double> library;
  for (Index k = 0; k < layout.size().elements(); ++k) {
    library.push_back(layout.owner({k % layout.size().rows, k / layout.size().rows}));
  }
  question.expect(library);
  if (from_scratch::is_worked_out(layout.pair()))
    question.expect(from_scratch::owner_table(layout));
}

void submatrix(Question& question) {
  const DistMatrix<double> matrix = next_matrix(question);
  const GlobalIndex corner{question.number(), question.number()};
  expect_placed(question, view(matrix, corner, question.size()));
}

void one_diagonal(Question& question) {
  const DistMatrix<double> matrix = next_matrix(question);
  expect_placed(question, diagonal(matrix, question.number()));
}

void updates(Question& question) {
  DistMatrix<double> matrix = next_matrix(question);
  const int rank = question.grid.rank();
  from_scratch::apply_updates({{{rank % 3, 2}, 100.0 * (rank + 1)}}, matrix);
  question.expect(sample::flat(matrix.local()));
}

}  // namespace

TEST_CASE("owners, views, diagonals and updates are those recorded from Elemental", "[elemental]") {
  replay(
      "03-owners", "elemental",
      {{"owners", owners}, {"view", submatrix}, {"diagonal", one_diagonal}, {"updates", updates}});
}

}  // namespace cyclic::test
