#pragma once

#include "lab/check.hpp"

namespace cyclic::lab {

/// `text` in bold, if standard output is a terminal.
std::string bold(const std::string& text);

/// How the user calls ./lab from where they are.
std::string lab_command();

/// The case that an answer has failed, the diagnosis, and what the code printed in it.
std::string failure_text(const Exercise& exercise, const Failure& failure, const std::string& lead);

/// The arguments of ./lab that run just that case.
std::string repeat_arguments(const Exercise& exercise, const Failure& failure);

/// What the learner reads after a check. `untouched` says that the answer is still the starter.
std::string verdict_text(const Exercise& exercise, const Verdict& verdict,
                         const CheckOptions& options, bool untouched);

/// Names an exercise, its file and the command that checks it.
std::string invitation(const Exercise& exercise);

}  // namespace cyclic::lab
