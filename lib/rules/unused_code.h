// Code that the compiler reads and never emits. What it cannot do on AMD GPUs is no fault, as long as it parses.
#pragma once

#include "rules/rule_context.h"

namespace hipshift {

// In an inline function, a template or a macro of a header, which no unit that includes the header uses; or in an arm
// of NV_IF_TARGET that the virtual device leaves for a later one.
bool isUnused(RuleContext& context, const Token& token);

}  // namespace hipshift
