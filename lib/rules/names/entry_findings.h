#pragma once

#include "rules/rule_context.h"

namespace hipshift {

// Does what an entry asks for besides renaming: its header, and its finding if it has no target or a caveat.
void noteEntryUse(RuleContext& context, const Token& at, const Entry& entry, const std::string& written);

}  // namespace hipshift
