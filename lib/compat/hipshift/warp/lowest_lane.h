// Where several lanes of a warp store to one address at once, an NVIDIA GPU keeps the value of the lowest.
#pragma once

#include <cstdint>
#include <type_traits>

#include <hipshift/language/overload.h>
#include <hipshift/math/saturate.h>
#include <hipshift/warp/lane.h>

namespace hipshift {

// False if the nearest active lane below has the same address.
HIPSHIFT_HOST_DEVICE bool isLowestAt([[maybe_unused]] const volatile void* place) {
#ifdef __HIP_DEVICE_COMPILE__
  const void* pointer = const_cast<const void*>(place);
  // Each lane has memory of its own under the same address.
  if (__builtin_amdgcn_is_private(pointer)) return true;
  const unsigned below = activeMask() & ((1U << laneId()) - 1);
  const auto address = reinterpret_cast<std::uintptr_t>(pointer);
  const auto other = readLane(address, below == 0 ? laneId() : 31 - __builtin_clz(below));
  return below == 0 || other != address;
#else
  return true;
#endif
}

template <class Place>
struct LowestLane {
  Place& place;

  template <class Value = std::remove_cv_t<Place>>
  HIPSHIFT_HOST_DEVICE Place& operator=(const Value& value) const {
    if (isLowestAt(&place)) saturating(place) = value;
    return place;
  }
  template <class Value = std::remove_cv_t<Place>>
  HIPSHIFT_HOST_DEVICE Place& operator+=(const Value& value) const {
    if (isLowestAt(&place)) saturating(place) += value;
    return place;
  }
};

// lowestLaneWins(place) = x
template <class Place>
HIPSHIFT_HOST_DEVICE LowestLane<Place> lowestLaneWins(Place& place) {
  return {place};
}
template <class Integer>
HIPSHIFT_HOST_DEVICE LowestLane<Integer> lowestLaneWins(Saturating<Integer>&& wrapped) {
  return {wrapped.place};
}
// Another use of the same macro or template may assign to a proxy.
template <class Proxy, std::enable_if_t<!std::is_reference<Proxy>::value, int> = 0>
HIPSHIFT_HOST_DEVICE Proxy&& lowestLaneWins(Proxy&& proxy) {
  return static_cast<Proxy&&>(proxy);
}

}  // namespace hipshift
