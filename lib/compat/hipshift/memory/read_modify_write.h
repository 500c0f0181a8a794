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

// In global memory, NVIDIA's atomic sum of floats takes subnormal numbers as zero and gives none. Only a tiny term can
// tell: beside a larger one a subnormal number is rounded away, and no cancellation is that close.
__device__ __forceinline__ bool mayFlush(const float* address, float value) {
  return __builtin_fabsf(value) < 0x1p-100F && !__isShared<>(address);
}

struct StartedSum {
  float rest;  // what is still to be added
  float old;
};

// Adds a tiny term, and leaves any other. Out of line, so that a kernel holds it once. It compares bits, since the
// build may flush subnormal numbers or not.
template <int kScope>
__device__ __attribute__((noinline)) StartedSum addIfTiny(float value, float* address, int order) {
  if (!mayFlush(address, value)) return {value, 0};
  const auto flushed = [](float number) {
    const auto bits = __builtin_bit_cast(unsigned, number);
    return __builtin_bit_cast(float, (bits & 0x7f800000U) == 0 ? bits & 0x80000000U : bits);
  };
  auto* const place = reinterpret_cast<unsigned*>(address);
  unsigned old = __hip_atomic_load(place, __ATOMIC_RELAXED, kScope);
  for (;;) {
    const auto sum = __builtin_bit_cast(unsigned, flushed(flushed(__builtin_bit_cast(float, old)) + flushed(value)));
    // Many threads may add zero to one place, and need not take turns.
    if (sum == old && order == __ATOMIC_RELAXED) break;
    HIPSHIFT_ON_ANY_MEMORY {
      if (__hip_atomic_compare_exchange_weak(place, &old, sum, order, __ATOMIC_RELAXED, kScope)) break;
    }
  }
  return {-0.0F, __builtin_bit_cast(float, old)};  // adding -0 changes no number
}

// The whole wave takes or skips the call, and then every lane adds. That needs far fewer instructions than a branch
// which parts the lanes.
template <int kScope, class Add>
__device__ __forceinline__ float addFlushing(float* address, float value, int order, Add add) {
  const bool isTiny = mayFlush(address, value);
  StartedSum sum{value, 0};
  if (__builtin_amdgcn_ballot_w64(isTiny) != 0) sum = addIfTiny<kScope>(value, address, order);
  const float old = add(sum.rest);
  return isTiny ? sum.old : old;
}

template <int kScope>
__device__ __forceinline__ float fetch_add(float* address, float value, int order = __ATOMIC_RELAXED) {
  return addFlushing<kScope>(address, value, order,
                             [=](float term) { return fetch_add<kScope, float>(address, term, order); });
}

}  // namespace atomics
}  // namespace hipshift

#undef HIPSHIFT_DEFINE_OPERATION
#undef HIPSHIFT_ON_ANY_MEMORY

#endif  // __cplusplus && __HIP__
