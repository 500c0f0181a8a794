#pragma once

#include <string>

#include "ptx/lowering.h"

namespace hipshift::ptx {

// Lowers by the first row of the instruction table that fits. Throws Refusal if none does.
std::string lowerByTable(Lowering& lowering);

// Takes `.L2::128B` and the other modifiers that only advise NVIDIA's caches. True if the last operand is a cache
// policy.
bool takeCacheHints(Lowering& lowering);

}  // namespace hipshift::ptx
