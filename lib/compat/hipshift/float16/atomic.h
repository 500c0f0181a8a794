// atomicAdd for half, bfloat16 and their pairs.
#pragma once

#if defined(__cplusplus) && defined(__HIP__)
#include <hipshift/memory/atomic.h>

// The packed instruction is skipped silently on fine-grained memory, so it follows HIP's rule for float: it is used
// only under -munsafe-fp-atomics. ROCm 6.3 is the first to offer it.
#if defined(__AMDGCN_UNSAFE_FP_ATOMICS__) && HIP_VERSION >= 60300000
#define HIPSHIFT_FLOAT16_ADD_PAIR(address, value) unsafeAtomicAdd(address, value)
#else
#define HIPSHIFT_FLOAT16_ADD_PAIR(address, value) \
  hipshift::atomicUpdate(address, [&](const auto& old) { return __hadd2_rn(old, value); })
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define HIPSHIFT_FLOAT16_ATOMICS(Scalar, Pair)                                                        \
  HIPSHIFT_SUPPLY HIPSHIFT_DEVICE Scalar atomicAdd(Scalar* address, Scalar value) {                   \
    return hipshift::atomicUpdate(address, [&](const Scalar& old) { return __hadd_rn(old, value); }); \
  }                                                                                                   \
  HIPSHIFT_SUPPLY HIPSHIFT_DEVICE Pair atomicAdd(Pair* address, Pair value) {                         \
    return HIPSHIFT_FLOAT16_ADD_PAIR(address, value);                                                 \
  }
// NOLINTEND(bugprone-macro-parentheses)

#endif  // __cplusplus && __HIP__
