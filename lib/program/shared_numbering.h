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
  enum class Kind : uint8_t { Cuda, Rocm, Declaration, TorchCall, Constant };

  uint32_t offset = 0;
  Families families = 0;
  Kind kind = Kind::Cuda;
};

// Nothing if the name has no such enumeration's type, or does not let one be seen.
std::optional<NumberedUse> numberedUseAt(const Token& name, const MappingTable& mappings);

struct Numbering {
  Families shared = 0;             // these have ROCm's types
  NumberedLibraries included = 0;  // every unit with the file gets these from an #include of the library's header

  [[nodiscard]] bool shares(Families families) const { return (shared & families) != 0; }
};

// For each file. The tree's dialects must have been chosen.
std::vector<Numbering> chooseNumbering(const SourceTree& tree);

}  // namespace hipshift
