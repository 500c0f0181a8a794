// What a number means as a member of an enumeration that ROCm numbers differently.
#pragma once

#include <optional>

#include "edit/finding.h"
#include "mapping/mapping_table.h"
#include "mapping/renumbered_enums.h"

namespace hipshift {

struct MovedMember {
  const Entry* entry = nullptr;  // null if HIP has no name for it
  Report refusal;                // for where the name cannot be written
};

// Nothing if the number can stay.
std::optional<MovedMember> movedMember(const RenumberedEnum& type, int64_t number, const MappingTable& mappings);

}  // namespace hipshift
