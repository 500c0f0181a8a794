#pragma once

#include <string>
#include <vector>

#include "edit/finding.h"
#include "program/source_tree.h"

namespace hipshift {

// Each #error that every AMD build reads and that some NVIDIA build does not.
std::vector<Finding> findErrorDirectives(const TreeFile& file, const std::string& text);

}  // namespace hipshift
