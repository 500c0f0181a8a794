// Clang takes a reference and `this` for aligned, and would answer a test of their low bits by itself.
#pragma once

#include <hipshift/language/overload.h>

namespace hipshift {

// actualAddress(&object) hides what is known of the pointer.
template <class Pointer>
HIPSHIFT_HOST_DEVICE Pointer actualAddress(Pointer address) {
#ifdef __HIP_DEVICE_COMPILE__
  asm("" : "+v"(address));
#endif
  return address;
}

}  // namespace hipshift
