// The names that a translation left without a target, as a list of work for a contributor.
#pragma once

#include <string>
#include <vector>

#include "curation/candidates.h"
#include "edit/finding.h"

namespace hipshift {

struct MissingName {
  std::string name;
  bool isHeader = false;
  size_t uses = 0;
  std::string firstUse;  // file:line
};

// The most used first.
std::vector<MissingName> missingNames(const std::vector<const Finding*>& findings);

std::string missingNamesTable(const std::vector<MissingName>& names, const Candidates& candidates);

}  // namespace hipshift
