#include "rules/meaning/enum_members.h"

#include <fmt/core.h>

namespace hipshift {

std::optional<MovedMember> movedMember(const RenumberedEnum& type, int64_t number, const MappingTable& mappings) {
  if (type.kept.contains(number)) return std::nullopt;
  const auto member = type.moved.find(number);
  const bool isKnown = member != type.moved.end();
  // A number that no member has is a mark of the program's own, unless a later toolkit may have given it a meaning.
  if (!isKnown && (number <= 0 || type.isStatus() || !type.isMostlyMoved())) return std::nullopt;
  const Entry* entry = isKnown ? mappings.find(member->second, {}) : nullptr;
  if (entry != nullptr && !entry->hip) entry = nullptr;
  // The runtime leaves out the number of a status that it lacks.
  if (entry == nullptr && !type.needsConversion()) return std::nullopt;
  const std::string name = isKnown ? member->second : "no known member of " + type.name;
  return MovedMember{
      entry,
      {"behaviour-differs", Severity::Error,
       fmt::format("in CUDA {} stands for {}, and in ROCm it does not", number, name),
       entry != nullptr ? "write that name instead" : "guard it with #ifndef __HIP_PLATFORM_AMD__", name}};
}

}  // namespace hipshift
