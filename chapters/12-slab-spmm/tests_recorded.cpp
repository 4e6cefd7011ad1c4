// This chapter's four products and the library's, against what CombBLAS once answered. The operands
// are small whole numbers, so nothing is rounded and the answers must be equal.
#include "forms.hpp"
#include "harness/replay.hpp"

namespace cyclic::test {

TEST_CASE("products are those recorded from CombBLAS", "[combblas]") {
  using from_scratch::Form;
  const auto by = [](const std::vector<Form>& forms) {
    return [forms](Question& question) {
      const Size size = question.size();
      const int width = question.number();
      for (const Form form : forms) {
        const from_scratch::SampleProduct product{form, size, width, sample::exact, 3, -2};
        for (const auto& c : product.results(question.grid, {STAR, STAR})) {
          question.expect(sample::flat(c));
        }
      }
    };
  };
  replay("12-slab-spmm", "combblas",
         {{"plain", by({Form::Outer, Form::Inner, Form::Planned})},
          {"transposed", by({Form::OuterTransposed})}});
}

}  // namespace cyclic::test
