// What an empty asm statement does: it makes the optimiser compute a value, or forget what it knows about one.
//
// Host code uses such statements too, so these work on both sides and under any compiler.
#pragma once

#include <hipshift/ptx/core.h>

#ifdef __cplusplus
#ifdef __HIP__
#define HIPSHIFT_PTX_ANYWHERE __host__ __device__ __forceinline__
#else
#define HIPSHIFT_PTX_ANYWHERE inline
#endif

#ifdef __HIP_DEVICE_COMPILE__
#define HIPSHIFT_PTX_REGISTER "v"
#else
#define HIPSHIFT_PTX_REGISTER "r"
#endif

namespace hipshift {
namespace ptx {

template <class Value>
HIPSHIFT_PTX_ANYWHERE void hide(Value& value) {
  __asm__ __volatile__("" : "+" HIPSHIFT_PTX_REGISTER(value));
}

template <class Value>
HIPSHIFT_PTX_ANYWHERE void keep(Value value) {
  hide(value);
}

HIPSHIFT_PTX_ANYWHERE void keepMemory() { __asm__ __volatile__("" ::: "memory"); }

}  // namespace ptx
}  // namespace hipshift

#undef HIPSHIFT_PTX_ANYWHERE
#undef HIPSHIFT_PTX_REGISTER
#endif
