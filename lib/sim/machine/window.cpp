#include "sim/machine/window.h"

#include "sim/machine/fault.h"
#include "sim/machine/lane.h"
#include "sim/machine/memory.h"

namespace hipshift::sim {

void moveWindow(const Lane* lane, const Site* lowest, const Site* highest, Window* window, std::uintptr_t start) {
  for (const Site* site : {lowest, highest}) {
    const auto [offset, bytes] = site->operands.front();
    const std::uintptr_t address = start + offset;
    const std::uintptr_t limit = granuleAt(address).limit;
    if (address > limit || bytes > limit - address) faultAtAddress(lane, site, address, bytes);
  }
  const Granule& granule = granuleAt(start);
  const std::size_t span = highest->operands.front().offset + highest->operands.front().size;
  const bool hasStates = granule.toStates != 0;
  *window = {.first = granule.limit - granule.lastingBytes,
             .count = span <= granule.lastingBytes ? granule.lastingBytes - span + 1 : 0,
             .toStorage = granule.toStorage,
             .statesMask = hasStates ? ~std::uintptr_t{0} : 0,
             .toStates = hasStates ? granule.toStates : reinterpret_cast<std::uintptr_t>(lane->block->standInStates)};
}

}  // namespace hipshift::sim
