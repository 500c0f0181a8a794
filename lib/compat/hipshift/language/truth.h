// nvcc takes every byte but zero for true. Clang assumes that a bool holds 0 or 1, and may look at its lowest bit only.
#pragma once

#include <hipshift/language/overload.h>

#include <type_traits>

namespace hipshift {

// truth(mask[i])
template <class Place, std::enable_if_t<std::is_same<std::remove_const_t<Place>, bool>::value, int> = 0>
HIPSHIFT_HOST_DEVICE constexpr bool truth(Place& place) {
  return __builtin_is_constant_evaluated() ? place : reinterpret_cast<const unsigned char&>(place) != 0;
}

// What else a template or a macro is given passes through.
template <class Other,
          std::enable_if_t<!std::is_same<Other, bool&>::value && !std::is_same<Other, const bool&>::value, int> = 0>
HIPSHIFT_HOST_DEVICE constexpr Other&& truth(Other&& other) {
  return static_cast<Other&&>(other);
}

}  // namespace hipshift
