#pragma once

#include <string>
#include <vector>

#include "edit/finding.h"
#include "program/source_tree.h"

namespace hipshift {

// The includes that every AMD build reads, of headers that are not the tree's, a toolkit's or this machine's.
std::vector<Finding> findMissingHeaders(const TreeFile& file, const std::string& text, const Options& options);

}  // namespace hipshift
