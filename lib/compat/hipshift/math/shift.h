// Shifts by the whole width or more, as in the mask `(1u << 32) - 1`. C++ leaves them undefined. An NVIDIA GPU shifts
// every bit out; an AMD GPU takes the count modulo the width.
#pragma once

#include <hipshift/language/overload.h>

namespace hipshift {

template <class Integer>
struct ClampedShift {
  Integer value;

  // The host's own behaviour stays, as it does under nvcc.
  HIPSHIFT_HOST_DEVICE static constexpr bool shiftsAllOut([[maybe_unused]] unsigned count) {
#ifdef __HIP_DEVICE_COMPILE__
    return count >= 8 * sizeof(Integer);
#else
    return false;
#endif
  }
  HIPSHIFT_HOST_DEVICE constexpr Integer operator<<(unsigned count) const {
    return shiftsAllOut(count) ? 0 : value << count;
  }
  HIPSHIFT_HOST_DEVICE constexpr Integer operator>>(unsigned count) const {
    return shiftsAllOut(count) ? value >> (8 * sizeof(Integer) - 1) >> 1 : value >> count;
  }
};

template <class Integer>
HIPSHIFT_HOST_DEVICE constexpr auto clampedShift(Integer value) {
  return ClampedShift<decltype(+value)>{value};
}

}  // namespace hipshift
