// Some ports write `#ifdef __NVCC__ ... #endif` right beside `#ifdef __HIP__ ... #endif`, and mean what #elif would
// say.
#pragma once

#include <optional>

#include "program/source_tree.h"

namespace hipshift {

// The index of the directive that opens the block for HIP, beside the one for nvcc that this one opens.
std::optional<size_t> twinForHip(const Summary& summary, size_t opening);

// Whether two such blocks define the same macro somewhere, which shows that they exclude each other.
bool writesTwins(const SourceTree& tree);

}  // namespace hipshift
