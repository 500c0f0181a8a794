// Which names the marks of a toolkit's macro define.
#pragma once

#include "rules/rule_context.h"

namespace hipshift {

std::string markOf(std::string_view macro);

// A constant that the program may define itself keeps its name, and the marks give that name the toolkit's value.
bool isItsOwnMark(const FollowedMacro& macro, const Entry* entry);

// The stand-ins that keep their names too, and become aliases where the toolkit's header is included. Beside a type
// such as float2, which has to give way to HIP's, there are none unless one is a function, which may do something else.
std::vector<const Entry*> keptStandIns(const RuleContext& context, const std::set<std::string>& names);

}  // namespace hipshift
