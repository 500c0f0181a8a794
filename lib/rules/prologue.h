#pragma once

#include <optional>

#include "rules/rule_context.h"

namespace hipshift {

// The lines that go before a file's first token: what nvcc did unasked, and what the edits need. A #line follows them,
// so that the user's lines keep their numbers.
std::optional<Edit> makePrologue(const RuleContext& context, const std::vector<Edit>& edits, const Needs& needs);

}  // namespace hipshift
