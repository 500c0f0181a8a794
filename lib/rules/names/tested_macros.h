// Gives CUDA's answer where a condition asks whether a name of the toolkit's is a macro.
#pragma once

#include "rules/rule_context.h"

namespace hipshift {

// False if the name is still to be renamed as usual. A header's guard may have no entry.
bool answerAsCuda(RuleContext& context, const Token& name, const Entry* entry);

// Defines the marks that conditions in other files go by.
void markIncludedMacros(RuleContext& context);

}  // namespace hipshift
