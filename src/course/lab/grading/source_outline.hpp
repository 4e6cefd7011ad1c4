#pragma once

#include <set>
#include <string>
#include <vector>

namespace cyclic::lab {

/// A function's declaration or definition.
struct FunctionSignature {
  std::string name;  ///< Unqualified.
  /// The first word of each parameter's type: `vector` for `const std::vector<int>& values`.
  std::vector<std::string> parameter_types;
  bool is_global = false;  ///< In the global namespace, and not `static`.
};

/// What a lexical scan finds in a C++ file. It needs no compiler, and tolerates syntax errors.
struct SourceOutline {
  /// Without comments, white space and `#if 0` blocks. A literal or a directive is one token.
  std::vector<std::string> tokens;
  std::vector<FunctionSignature> declarations;  ///< Global ones that have no body.
  std::vector<FunctionSignature> definitions;   ///< In any scope.
  std::set<std::string> called_names;           ///< Functions called in any body.
};

/// Scans `source`, in time linear in its size.
SourceOutline outline_source(const std::string& source);

}  // namespace cyclic::lab
