// Execution spaces for functions that nvcc takes as they are. A host compiler sees none of them.
#pragma once

#ifdef __HIP__
#include <hip/hip_runtime.h>
// For a function that is marked for the device only under `#ifdef __CUDA_ARCH__`. Clang needs the mark in both passes.
#define HIPSHIFT_ANYWHERE __host__ __device__
#else
#define HIPSHIFT_ANYWHERE
#endif

// For a __host__ __device__ function whose body suits one side only. The other side compiles an inline function only
// if it calls it.
#ifdef __HIP_DEVICE_COMPILE__
#define HIPSHIFT_INLINE_ON_DEVICE inline
#define HIPSHIFT_INLINE_ON_HOST
#else
#define HIPSHIFT_INLINE_ON_DEVICE
#define HIPSHIFT_INLINE_ON_HOST inline
#endif

// Stands for __clang__ in a condition that takes Clang for a host compiler.
#if defined(__clang__) && !defined(__HIP__)
#define HIPSHIFT_HOST_CLANG 1
#endif

// Follows a static device variable that the host copies to or from. With -fgpu-rdc, Clang must know that before a
// kernel.
#ifdef __CLANG_RDC__
#define HIPSHIFT_HOST_USES(name)                                                          \
  __attribute__((unused)) static inline const volatile void* hipshiftAddressOf_##name() { \
    return __builtin_addressof(name);                                                     \
  }
#else
#define HIPSHIFT_HOST_USES(name)
#endif
