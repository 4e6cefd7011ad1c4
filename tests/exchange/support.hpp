#pragma once

#include <string>

#include "cyclic/layout/error.hpp"
#include "cyclic/mpi/agree.hpp"
#include "cyclic/mpi/large_count.hpp"
#include "harness/harness.hpp"

namespace cyclic::test {

/// Whether `work` throws an Error that has `phrase` in it, with the same text on every rank.
template <class Work>
bool all_refuse(const Work& work, const std::string& phrase) {
  std::string text = "no error";
  try {
    work();
  } catch (const Error& error) {
    text = error.what();
  }
  const bool same = text == mpi::broadcast_text(text, 0, MPI_COMM_WORLD);
  UNSCOPED_INFO(text);
  return same && text.contains(phrase);
}

/// While it lives, the library runs as a user's program has it, without the checked mode.
struct Unchecked {
  Unchecked() { mpi::set_checked(false); }
  ~Unchecked() { mpi::set_checked(true); }
};

/// While it lives, counts above 7 take the route that counts above 2^31 take on MPI 3.
struct TinyCountLimit {
  TinyCountLimit() { mpi::set_count_limit(7); }
  ~TinyCountLimit() { mpi::set_count_limit(mpi::native_count_limit); }
};

}  // namespace cyclic::test
