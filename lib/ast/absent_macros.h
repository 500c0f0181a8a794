// A macro of a header that was not found may write a function's head, as a test framework's do: `TEST(Suite, Name) {`.
// Without it Clang drops the body, and with that the instantiations of the kernels that the body launches.
#pragma once

#include <string>

#include "program/source_tree.h"

namespace hipshift {

// Definitions for those that this unit's own text uses.
std::string absentHeadMacros(const SourceTree& tree, FileId unit, std::string text);

}  // namespace hipshift
