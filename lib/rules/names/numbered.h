#pragma once

#include "rules/rule_context.h"

namespace hipshift {

// The entry to follow in place of this one, where the name keeps CUDA's numbers; see mapping/numbered_names.h.
std::optional<Entry> keepingNumbers(const RuleContext& context, const Token& use, const Entry& entry);

}  // namespace hipshift
