#pragma once

#include <vector>

#include "tree/discovery.h"

namespace hipshift {

// A warning for each pattern of `exclude` and `only-for` that matches no file, since it is probably misspelt.
std::vector<Finding> findUnmatchedPatterns(const Request& request, const Listing& listing);

}  // namespace hipshift
