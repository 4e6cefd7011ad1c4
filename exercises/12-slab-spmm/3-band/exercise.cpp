// Predict the traffic of a planned product with a band matrix.
//
// A is n x n, and has an entry at (i,j) exactly when i - below <= j <= i + above. Rank q holds the
// rows [bounds[q], bounds[q + 1]) of A, B and C, so n is bounds.back(). A range may be empty, or
// narrower than the band. B and C have `width` columns of doubles.
//
// Return the bytes that all ranks together send in one product C = A B, once the plan is made. The
// check runs the library's PlannedSpmm and counts. It also asks about matrices with 10^12 rows, so
// do not loop over the rows.
//
// The first check may take a minute or two, if it has to build the sparse part of the library.
#include "task.hpp"

Index ghost_bytes(const std::vector<Index>& bounds, Index below, Index above, Index width) {
  // Your formula here.
  return 0;
}
