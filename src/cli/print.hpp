#pragma once

#include <optional>
#include <string>

#include "cyclic/layout/layout.hpp"

// `format` is text, tsv, json or svg. The functions throw Error, before they print anything, if
// the output would pass the limits in docs/reference/cyclic-program.md.
namespace cyclic::cli {

/// Prints who holds what.
void print_layout(const Layout& layout, const std::string& format);

/// Prints who sends how much to whom: every pair of ranks, or those with `only_rank` at one end.
void print_plan(const Layout& from, const Layout& to, std::optional<int> only_rank,
                const std::string& format);

/// Prints the bounds of `type`, which parse_type() reads, and where `count` items lie. MPI must be
/// running.
void print_datatype(const std::string& type, Index count, const std::string& format);

}  // namespace cyclic::cli
