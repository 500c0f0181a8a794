// PyTorch's atomic sums of floats, whose terms are flushed as on NVIDIA's GPUs. The total is not: extensions unroll
// these calls in their inner loops, where the exact form of <hipshift/memory/read_modify_write.h> would cost too much.
#pragma once

#if defined(__cplusplus) && defined(__HIP__)
#include <hipshift/memory/atomic.h>

namespace hipshift {

HIPSHIFT_DEVICE float asTerm(const float* address, float value) {
  return __builtin_fabsf(value) < __FLT_MIN__ && !__isShared<>(address) ? 0 : value;
}

}  // namespace hipshift

HIPSHIFT_CORRECT HIPSHIFT_DEVICE float gpuAtomicAdd(float* address, float value) {
  return hipshift::addAsHip(address, hipshift::asTerm(address, value));
}

HIPSHIFT_CORRECT HIPSHIFT_DEVICE void gpuAtomicAddNoReturn(float* address, float value) {
  unsafeAtomicAdd(address, hipshift::asTerm(address, value));
}

#endif  // __cplusplus && __HIP__
