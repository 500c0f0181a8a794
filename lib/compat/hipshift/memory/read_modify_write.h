// The compiler's atomic operations, made safe on the memory that CUDA allows for them.
//
// Clang 20 and later assume that an atomic's address is in the GPU's own coarse-grained memory, and choose instructions
// that silently do nothing in pinned, managed or a peer's memory. As in HIP's own atomicAdd_system and its kin, that
// assumption is lifted at system scope and for floating-point values.
#pragma once

#if defined(__cplusplus) && defined(__HIP__)
#include <hip/hip_runtime.h>
#include <hipshift/memory/shared_address.h>

#include <type_traits>

#if __has_extension(clang_atomic_attributes)
#define HIPSHIFT_ON_ANY_MEMORY [[clang::atomic(fine_grained_memory, remote_memory)]]
#else
#define HIPSHIFT_ON_ANY_MEMORY
#endif

#define HIPSHIFT_DEFINE_OPERATION(name)                                                              \
  template <int kScope, class Value>                                                                 \
  __device__ __forceinline__ Value name(Value* address, Value value, int order = __ATOMIC_RELAXED) { \
    if (kScope == __HIP_MEMORY_SCOPE_SYSTEM || std::is_floating_point<Value>::value) {               \
      HIPSHIFT_ON_ANY_MEMORY { return __hip_atomic_##name(address, value, order, kScope); }          \
    }                                                                                                \
    return __hip_atomic_##name(address, value, order, kScope);                                       \
  }

namespace hipshift {
namespace atomics {

HIPSHIFT_DEFINE_OPERATION(exchange)
HIPSHIFT_DEFINE_OPERATION(fetch_add)
HIPSHIFT_DEFINE_OPERATION(fetch_min)
HIPSHIFT_DEFINE_OPERATION(fetch_max)
HIPSHIFT_DEFINE_OPERATION(fetch_and)
HIPSHIFT_DEFINE_OPERATION(fetch_or)
HIPSHIFT_DEFINE_OPERATION(fetch_xor)

// In global memory, NVIDIA's atomic sum of floats takes a subnormal term as zero. It also flushes a subnormal total,
// but that would take a loop around every sum.
__device__ __forceinline__ float asTerm(const float* address, float value) {
  return __builtin_fabsf(value) < __FLT_MIN__ && !__isShared<>(address) ? 0 : value;
}

template <int kScope>
__device__ __forceinline__ float fetch_add(float* address, float value, int order = __ATOMIC_RELAXED) {
  return fetch_add<kScope, float>(address, asTerm(address, value), order);
}

}  // namespace atomics
}  // namespace hipshift

#undef HIPSHIFT_DEFINE_OPERATION
#undef HIPSHIFT_ON_ANY_MEMORY

#endif  // __cplusplus && __HIP__
