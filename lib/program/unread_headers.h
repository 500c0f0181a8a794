// A header that was not found may define a macro of the toolkit's. For some of those ROCm's include guards tell at
// compile time. A test of any other has no answer, and is refused.
#pragma once

#include <string>
#include <vector>

#include "program/macro_conditions.h"
#include "program/macro_marks.h"

namespace hipshift {

// Fills MacroTests::openTests and unreadHeaders. The macro has been followed through the files.
void findOpenTests(const SourceTree& tree, const std::string& macro, const MacroConditions& conditions,
                   const GroupScopes& scopes, std::vector<TreeFile>& files);

}  // namespace hipshift
