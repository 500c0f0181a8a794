// A translation as the check compiles it, and the way back from a place in it to the CUDA source.
//
// It lacks the #line that follows added lines: Clang applies that twice to what its back end reports.
#pragma once

#include <optional>
#include <string>

#include "tree/tree_translator.h"

namespace hipshift {

std::string compiledText(const TranslatedFile& file);

// A finding with only its place filled in. Nothing if the file has no such line.
std::optional<Finding> placeInSource(const TranslatedFile& file, uint32_t line, uint32_t column);

}  // namespace hipshift
