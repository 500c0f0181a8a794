#pragma once

#include "program/source_tree.h"

namespace hipshift {

// Fills each file's `directives` and `portFlags` and the branches of its includes. A condition sees the macros of its
// own file and of that file's includes; any other macro is unknown.
void evaluateConditionals(const SourceTree& tree, std::vector<TreeFile>& files, const Options& options);

}  // namespace hipshift
