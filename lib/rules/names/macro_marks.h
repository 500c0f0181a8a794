// Which names the marks of a toolkit's macro define.
#pragma once

#include "rules/rule_context.h"

namespace hipshift {

// A constant that the program may define itself keeps its name, and the marks give that name the toolkit's value.
bool isItsOwnMark(const FollowedMacro& macro, const Entry* entry);

// The stand-ins that keep their names too, and become aliases where the toolkit's header is included. There are none
// unless one is a function of the toolkit's libraries, since the others can be renamed like their uses.
std::vector<const Entry*> keptStandIns(const RuleContext& context, const FollowedMacro& macro);

}  // namespace hipshift
