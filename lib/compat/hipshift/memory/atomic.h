// The atomic functions that HIP lacks: block scope, most of system scope, 16-bit atomicCAS, signed 64-bit logic and
// vectors of floats. Like CUDA's, they order no other access. Sums of floats flush subnormal numbers as NVIDIA's do.
#pragma once

#if defined(__cplusplus) && defined(__HIP__)
#include <hipshift/math/rounding.h>
#include <hipshift/memory/read_modify_write.h>

namespace hipshift {

// Replaces a value of 2 or 4 bytes by update(value) and returns the old one.
template <class Value, class Update>
HIPSHIFT_DEVICE Value atomicUpdate(Value* address, Update update) {
  using Bits = std::conditional_t<sizeof(Value) == 2, unsigned short, unsigned>;
  Bits* const place = reinterpret_cast<Bits*>(address);
  Bits old = __hip_atomic_load(place, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  while (!__hip_atomic_compare_exchange_weak(place, &old, bitCast<Bits>(update(bitCast<Value>(old))), __ATOMIC_RELAXED,
                                             __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT)) {
  }
  return bitCast<Value>(old);
}

// It stands before the correction, and so reaches HIP's own, which heeds -munsafe-fp-atomics.
HIPSHIFT_DEVICE float addAsHip(float* address, float value) { return ::atomicAdd(address, value); }

}  // namespace hipshift

HIPSHIFT_CORRECT HIPSHIFT_DEVICE float atomicAdd(float* address, float value) {
  return hipshift::atomics::addFlushing<__HIP_MEMORY_SCOPE_AGENT>(
      address, value, __ATOMIC_RELAXED, [=](float term) { return hipshift::addAsHip(address, term); });
}

HIPSHIFT_CORRECT HIPSHIFT_DEVICE float atomicAdd_system(float* address, float value) {
  return hipshift::atomics::fetch_add<__HIP_MEMORY_SCOPE_SYSTEM>(address, value);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define HIPSHIFT_FETCH(Type, name, operation, scope)                     \
  HIPSHIFT_SUPPLY HIPSHIFT_DEVICE Type name(Type* address, Type value) { \
    return hipshift::atomics::operation<scope>(address, value);          \
  }

#define HIPSHIFT_COMPARE_AND_SWAP(Type, name, scope)                                                            \
  HIPSHIFT_SUPPLY HIPSHIFT_DEVICE Type name(Type* address, Type expected, Type value) {                         \
    __hip_atomic_compare_exchange_strong(address, &expected, value, __ATOMIC_RELAXED, __ATOMIC_RELAXED, scope); \
    return expected;                                                                                            \
  }

#define HIPSHIFT_INTEGER_ATOMICS(Type, suffix, scope)                                 \
  HIPSHIFT_FETCH(Type, atomicAdd##suffix, fetch_add, scope)                           \
  HIPSHIFT_SUPPLY HIPSHIFT_DEVICE Type atomicSub##suffix(Type* address, Type value) { \
    return atomicAdd##suffix(address, static_cast<Type>(0ULL - value));               \
  }                                                                                   \
  HIPSHIFT_FETCH(Type, atomicExch##suffix, exchange, scope)                           \
  HIPSHIFT_COMPARE_AND_SWAP(Type, atomicCAS##suffix, scope)                           \
  HIPSHIFT_LOGIC_ATOMICS(Type, suffix, scope)
// NOLINTEND(bugprone-macro-parentheses)

#define HIPSHIFT_LOGIC_ATOMICS(Type, suffix, scope)         \
  HIPSHIFT_FETCH(Type, atomicMin##suffix, fetch_min, scope) \
  HIPSHIFT_FETCH(Type, atomicMax##suffix, fetch_max, scope) \
  HIPSHIFT_FETCH(Type, atomicAnd##suffix, fetch_and, scope) \
  HIPSHIFT_FETCH(Type, atomicOr##suffix, fetch_or, scope)   \
  HIPSHIFT_FETCH(Type, atomicXor##suffix, fetch_xor, scope)

// Each element is atomic on its own, as in CUDA.
#define HIPSHIFT_VECTOR_ADD(name)                                                                          \
  HIPSHIFT_SUPPLY HIPSHIFT_DEVICE float2 name(float2* address, float2 value) {                             \
    return make_float2(name(&address->x, value.x), name(&address->y, value.y));                            \
  }                                                                                                        \
  HIPSHIFT_SUPPLY HIPSHIFT_DEVICE float4 name(float4* address, float4 value) {                             \
    return make_float4(name(&address->x, value.x), name(&address->y, value.y), name(&address->z, value.z), \
                       name(&address->w, value.w));                                                        \
  }

#define HIPSHIFT_SCOPED_ATOMICS(suffix, scope, scopeName)                                         \
  HIPSHIFT_INTEGER_ATOMICS(int, suffix, scope)                                                    \
  HIPSHIFT_INTEGER_ATOMICS(unsigned, suffix, scope)                                               \
  HIPSHIFT_INTEGER_ATOMICS(unsigned long long, suffix, scope)                                     \
  HIPSHIFT_LOGIC_ATOMICS(long long, suffix, scope)                                                \
  HIPSHIFT_FETCH(float, atomicAdd##suffix, fetch_add, scope)                                      \
  HIPSHIFT_FETCH(double, atomicAdd##suffix, fetch_add, scope)                                     \
  HIPSHIFT_FETCH(float, atomicExch##suffix, exchange, scope)                                      \
  HIPSHIFT_VECTOR_ADD(atomicAdd##suffix)                                                          \
  HIPSHIFT_SUPPLY HIPSHIFT_DEVICE unsigned atomicInc##suffix(unsigned* address, unsigned limit) { \
    return __builtin_amdgcn_atomic_inc32(address, limit, __ATOMIC_RELAXED, scopeName);            \
  }                                                                                               \
  HIPSHIFT_SUPPLY HIPSHIFT_DEVICE unsigned atomicDec##suffix(unsigned* address, unsigned limit) { \
    return __builtin_amdgcn_atomic_dec32(address, limit, __ATOMIC_RELAXED, scopeName);            \
  }

HIPSHIFT_SCOPED_ATOMICS(_block, __HIP_MEMORY_SCOPE_WORKGROUP, "workgroup")
HIPSHIFT_SCOPED_ATOMICS(_system, __HIP_MEMORY_SCOPE_SYSTEM, "")
HIPSHIFT_LOGIC_ATOMICS(long long, , __HIP_MEMORY_SCOPE_AGENT)
HIPSHIFT_COMPARE_AND_SWAP(unsigned short, atomicCAS, __HIP_MEMORY_SCOPE_AGENT)
HIPSHIFT_VECTOR_ADD(atomicAdd)

#undef HIPSHIFT_FETCH
#undef HIPSHIFT_COMPARE_AND_SWAP
#undef HIPSHIFT_INTEGER_ATOMICS
#undef HIPSHIFT_LOGIC_ATOMICS
#undef HIPSHIFT_VECTOR_ADD
#undef HIPSHIFT_SCOPED_ATOMICS

#endif  // __cplusplus && __HIP__
