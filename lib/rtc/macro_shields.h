// A macro such as -DT=float is harmless to NVRTC, whose own headers avoid such names. ROCm's and the compat headers do
// not.
#pragma once

#include <set>
#include <string>

#include "program/source_tree.h"

namespace hipshift::rtc {

// For each of those headers that the translation in `out` includes, writes one of the same name into `folder`, which
// hides the macros while it reads the real one. That folder must be searched first.
void writeMacroShields(const std::set<std::string>& macros, const SourceTree& tree, const std::string& out,
                       const std::string& folder);

}  // namespace hipshift::rtc
