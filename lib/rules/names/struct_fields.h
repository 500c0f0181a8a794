// Reports the uses of a structure that depend on fields which its target lacks, or has in another order.
#pragma once

#include "mapping/entry.h"
#include "rules/rule_context.h"

namespace hipshift {

// Looks at the variables that are declared with the name `type` itself, not with an alias or `auto`.
void checkStructFields(RuleContext& context, const Token& type, const Entry& entry);

}  // namespace hipshift
