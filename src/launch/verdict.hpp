#pragma once

#include <Eigen/Core>
#include <string>
#include <utility>

#include "cyclic/layout/error.hpp"
#include "launch/session.hpp"

namespace cyclic {

/// Compares Cyclic's results with a peer's on every rank, for a chapter's `with_PEER.cpp`.
///
/// It starts and ends MPI, as Session does. To show that a comparison can fail, run the program
/// with `CYCLIC_WRONG_RESULT=1`: each rank then spoils the first number that it is given.
class Verdict {
 public:
  /// Collective over all ranks.
  Verdict(int& argc, char**& argv);

  /// Notes whether two numbers, strings, vectors of them or Eigen matrices are equal. Local.
  template <class Ours, class Theirs>
  void same(const std::string& what, const Ours& ours, const Theirs& theirs) {
    close(what, ours, theirs, 0);
  }

  /// Notes whether every entry is within `bound` of the peer's. A NaN never is. Local.
  template <class Ours, class Theirs>
  void close(const std::string& what, const Ours& ours, const Theirs& theirs, double bound) {
    note(what, difference(ours, theirs, bound));
  }

  /// Prints the number of comparisons, or each rank's first differences, and returns the status
  /// for `main`. Having compared nothing is a failure. Collective over all ranks.
  [[nodiscard]] int finish();

 private:
  // The first place where the two differ, in words; empty if there is none.
  template <class Ours, class Theirs>
  std::string difference(const Ours& ours, const Theirs& theirs, double bound) {
    if constexpr (std::is_convertible_v<Ours, std::string>) {
      return ours == theirs ? "" : concat("'", ours, "' against '", theirs, "'");
    } else if constexpr (requires { ours.rows(); }) {
      return matrix_difference(ours.eval(), theirs.eval(), bound);
    } else if constexpr (requires { ours.size(); }) {
      return vector_difference(ours, theirs, bound);
    } else {
      return number_difference<std::common_type_t<Ours, Theirs>>(ours, theirs, bound);
    }
  }

  template <class Ours, class Theirs>
  std::string matrix_difference(const Ours& ours, const Theirs& theirs, double bound) {
    if (ours.rows() != theirs.rows() || ours.cols() != theirs.cols()) {
      return concat(ours.rows(), "x", ours.cols(), " against ", theirs.rows(), "x", theirs.cols());
    }
    for (Eigen::Index col = 0; col < ours.cols(); ++col) {
      for (Eigen::Index row = 0; row < ours.rows(); ++row) {
        const std::string found = difference(ours(row, col), theirs(row, col), bound);
        if (!found.empty()) return concat("at (", row, ",", col, "), ", found);
      }
    }
    return "";
  }

  template <class Ours, class Theirs>
  std::string vector_difference(const Ours& ours, const Theirs& theirs, double bound) {
    if (ours.size() != theirs.size()) {
      return concat(ours.size(), " items against ", theirs.size());
    }
    for (std::size_t k = 0; k < ours.size(); ++k) {
      const std::string found = difference(ours[k], theirs[k], bound);
      if (!found.empty()) return concat("at ", k, ", ", found);
    }
    return "";
  }

  template <class Number>
  std::string number_difference(Number ours, Number theirs, double bound) {
    if (std::exchange(spoil_next_, false)) ours = ours == Number(0) ? Number(1) : Number(0);
    if (ours == theirs) return "";
    if constexpr (!std::is_integral_v<Number>) {
      const auto apart = std::abs(ours - theirs);
      return apart <= bound ? "" : concat(ours, " against ", theirs, ", ", apart, " apart");
    } else {
      return concat(+ours, " against ", +theirs);
    }
  }

  void note(const std::string& what, const std::string& difference);

  Session session_;
  bool spoil_next_;
  long compared_ = 0;
  long differing_ = 0;
  std::string report_;
};

}  // namespace cyclic
