// Which files must have ROCm's own types for the enumerations that it numbers differently, since they share them with
// code that was written for ROCm. All others keep CUDA's; see mapping/numbered_names.h.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "mapping/numbered_names.h"

namespace hipshift {

class MappingTable;
class SourceTree;

struct NumberedUse {
  uint32_t offset = 0;
  Families family = 0;
  bool needsRocmsTypes = false;
};

// Nothing if the name has no such enumeration's type, or does not let one be seen.
std::optional<NumberedUse> numberedUseAt(const Token& name, const MappingTable& mappings);

// For each file. The tree's branches must have been evaluated.
std::vector<Families> findSharedFamilies(const SourceTree& tree);

}  // namespace hipshift
