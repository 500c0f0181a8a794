// Where several lanes of a warp store to one address at once, an NVIDIA GPU keeps the value of the lowest.
#pragma once

#include <cstdint>
#include <type_traits>

#include <hipshift/language/overload.h>
#include <hipshift/warp/lane.h>

namespace hipshift {

// False if the nearest active lane below has the same address.
HIPSHIFT_DEVICE bool isLowestAt(const volatile void* place) {
  const void* pointer = const_cast<const void*>(place);
#ifdef __HIP_DEVICE_COMPILE__
  // Each lane has memory of its own under the same address.
  if (__builtin_amdgcn_is_private(pointer)) return true;
#endif
  const unsigned below = activeMask() & ((1U << laneId()) - 1);
  const auto address = reinterpret_cast<std::uintptr_t>(pointer);
  const auto other = readLane(address, below == 0 ? laneId() : 31 - __builtin_clz(below));
  return below == 0 || other != address;
}

template <class Place>
struct LowestLane {
  Place& place;

  template <class Value = std::remove_cv_t<Place>>
  HIPSHIFT_DEVICE void operator=(const Value& value) const {
    if (isLowestAt(&place)) place = value;
  }
  template <class Value = std::remove_cv_t<Place>>
  HIPSHIFT_DEVICE void operator+=(const Value& value) const {
    if (isLowestAt(&place)) place += value;
  }
};

// lowestLaneWins(place) = x
template <class Place>
HIPSHIFT_DEVICE LowestLane<Place> lowestLaneWins(Place& place) {
  return {place};
}

}  // namespace hipshift
