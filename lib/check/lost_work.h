#pragma once

#include <string>
#include <vector>

#include "tree/tree_translator.h"

namespace hipshift {

// Whether a function of this name, or a function, macro or constant that it names in turn, has code in `files` that an
// NVIDIA build may compile and no AMD build does. That tells a kernel that became empty from one that always was.
bool dependsOnLostCode(const TreeTranslator& translator, const std::vector<FileId>& files, const std::string& name);

}  // namespace hipshift
