// Other spellings for code that nvcc takes and Clang refuses or miscompiles.
#pragma once

#include <hipshift/language/overload.h>
#include <stdint.h>

#include <type_traits>

// The members of std::array and std::optional that can throw. nvcc drops their checks in device code.
#ifdef __HIP_DEVICE_COMPILE__
#define HIPSHIFT_AT operator[]
#define HIPSHIFT_VALUE operator*
#else
#define HIPSHIFT_AT at
#define HIPSHIFT_VALUE value
#endif

// Drops the chevrons from a launch of a kernel that is declared nowhere, in a template that nothing uses.
#define HIPSHIFT_NO_SUCH_KERNEL(...)

namespace hipshift {

// What a function returns where the original ended without a value. A reference may be discarded, but not read.
template <class Result>
HIPSHIFT_HOST_DEVICE Result noValue() {
  using Object = std::remove_cv_t<std::remove_reference_t<Result>>;
  if constexpr (std::is_reference<Result>::value) {
    alignas(Object) static unsigned char nowhere[1];
    return static_cast<Result>(*reinterpret_cast<Object*>(nowhere));
  } else if constexpr (!std::is_void<Object>::value) {
    alignas(Object) unsigned char zeros[sizeof(Object)] = {};
    return static_cast<Object&&>(*reinterpret_cast<Object*>(zeros));
  }
}

// Goes between a pointer and its cast to a 32-bit integer. In a macro or a template, other values pass through.
template <class Object>
HIPSHIFT_HOST_DEVICE uintptr_t addressBits(Object* pointer) {
  return reinterpret_cast<uintptr_t>(pointer);
}
template <class Value>
HIPSHIFT_HOST_DEVICE constexpr Value addressBits(Value value) {
  return value;
}

}  // namespace hipshift
