#pragma once

#include <string>

#include "mapping/mapping_table.h"
#include "program/program.h"

namespace hipshift {

// Declares enough of CUDA, the standard library and PyTorch for real code to parse: a fixed part, and from the
// mappings each toolkit name that `text` uses. With `librariesArePresent`, only CUDA.
std::string makePrelude(const Program& program, const std::string& text, const MappingTable& mappings,
                        bool librariesArePresent);

}  // namespace hipshift
