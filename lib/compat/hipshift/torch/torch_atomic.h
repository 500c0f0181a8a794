// PyTorch's atomic sums of floats, which flush subnormal numbers as on NVIDIA's GPUs. It comes before PyTorch's
// headers, so that the sums in those reach it too.
#pragma once

#if defined(__cplusplus) && defined(__HIP__)
#include <hipshift/memory/atomic.h>

HIPSHIFT_CORRECT HIPSHIFT_DEVICE float gpuAtomicAdd(float* address, float value) { return atomicAdd(address, value); }

HIPSHIFT_CORRECT HIPSHIFT_DEVICE void gpuAtomicAddNoReturn(float* address, float value) {
  hipshift::atomics::addFlushing<__HIP_MEMORY_SCOPE_AGENT>(address, value, __ATOMIC_RELAXED,
                                                           [=](float term) { return unsafeAtomicAdd(address, term); });
}

#endif  // __cplusplus && __HIP__
