#pragma once

#include <string>
#include <vector>

#include "tree/tree_translator.h"

namespace hipshift {

// The -I flags with which a compiler finds, in the translation in `out`, what these files include.
// The user's folders as translated, those in which the translator found headers unaided, then the user's as they are.
std::vector<std::string> includeFlags(const std::string& out, const TreeTranslator& translator,
                                      const std::vector<FileId>& files);

}  // namespace hipshift
