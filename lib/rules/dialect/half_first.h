// PyTorch and several ROCm libraries include ROCm's half. <hipshift/half.h> can keep half's conversions under
// PyTorch's flags, and align half2 for a host compiler, only if it is read before them.
#pragma once

#include <string_view>

#include "rules/rule_context.h"

namespace hipshift {

constexpr std::string_view kHalfHeader = "hipshift/half.h";

// Whether this translation unit must start by including kHalfHeader.
bool needsHalfFirst(const RuleContext& context);

}  // namespace hipshift
