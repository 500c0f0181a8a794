#pragma once

#include "rules/rule_context.h"

namespace hipshift {

// The entry's form for the call that follows `name`, or null.
const CallForm* callFormAt(const Token& name, const Entry& entry);

// Rebuilds the arguments from the edits made in them so far, so inner calls must come first.
void rewriteArguments(RuleContext& context, const Token& name, const CallForm& form);

// For a name that is passed on or has its address taken: an error if HIP's function cannot stand in as it is.
void reportUneditedCall(RuleContext& context, const Token& name, const Entry& entry);

// For calls whose text cannot be edited: makes the entry's name a macro that chooses the form.
void defineCallForms(RuleContext& context, const Token& use, const Entry& entry);

}  // namespace hipshift
