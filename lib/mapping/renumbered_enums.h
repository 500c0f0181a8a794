// The enumerations whose members have other numbers in ROCm, as tool/propose_mappings recorded them in
// mappings/numbers/.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>

namespace hipshift {

struct RenumberedEnum {
  std::string name;
  std::set<int64_t> kept;                // the numbers that mean the same
  std::map<int64_t, std::string> moved;  // CUDA's name for each of the others

  [[nodiscard]] bool isMostlyMoved() const { return moved.size() > kept.size(); }
};

// By any of its names in CUDA, or by its name in HIP. Null for any other name.
const RenumberedEnum* renumberedEnum(std::string_view name);

}  // namespace hipshift
