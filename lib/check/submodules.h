// A submodule brings its own tests, examples and tools, which the tree that holds it never builds.
#pragma once

#include <vector>

#include "tree/tree_translator.h"

namespace hipshift {

// Clears the mark of each file in a submodule that nothing outside includes, unless a source is named in that
// submodule. Gives a note for each submodule that has lost a unit.
std::vector<Finding> leaveOutSubmodules(const TreeTranslator& translator, std::vector<bool>& counts);

}  // namespace hipshift
