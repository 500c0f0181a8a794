// The enumerations whose members have other numbers in ROCm, as tool/propose_mappings recorded them in
// mappings/numbers/.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace hipshift {

struct RenumberedEnum {
  std::string name;
  std::string hip;
  bool isApart = false;  // no member in ROCm has one of the moved numbers
  bool keepsOrder = false;
  std::set<int64_t> kept;                // the numbers that mean the same
  std::map<int64_t, std::string> moved;  // CUDA's name for each of the others
  std::vector<std::string> members;      // all of them; none unless it needs conversion

  [[nodiscard]] bool isMostlyMoved() const { return moved.size() > kept.size(); }
  [[nodiscard]] bool isStatus() const;
  // The runtime's statuses count as moved only because ROCm lacks many. Those that it returns have CUDA's numbers.
  [[nodiscard]] bool needsConversion() const { return isStatus() ? isMostlyMoved() : !moved.empty(); }
};

const std::vector<RenumberedEnum>& renumberedEnums();

// By any of its names in CUDA, or by its name in HIP. Null for any other name.
const RenumberedEnum* renumberedEnum(std::string_view name);

struct RenumberedMember {
  const RenumberedEnum* type = nullptr;
  int64_t number = 0;
};

// By its name in CUDA. The type is null unless it needs conversion.
RenumberedMember renumberedMember(std::string_view name);

// The status that a function of the toolkit returns, if that needs conversion.
const RenumberedEnum* renumberedResult(std::string_view function);

// The type of a parameter of the toolkit's function when it is called with so many arguments, or null.
const RenumberedEnum* renumberedParameter(std::string_view function, size_t count, size_t index);

// True of an enumeration that needs conversion, of its moved members, and of a library's names if its statuses do.
bool mayGiveMovedMember(std::string_view name);

}  // namespace hipshift
