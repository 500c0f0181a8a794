// Stands for <cuda_fp16.h>: ROCm's __half, with all of CUDA's functions and CUDA's results. See float16/core.h.
#pragma once

// Stands for the CUDA header's include guard, which programs test.
#define HIPSHIFT_HAS_HALF

#ifdef __cplusplus
#include <hipshift/float16/half_type.h>

#include <hipshift/float16/arithmetic.h>
#include <hipshift/float16/atomic.h>
#include <hipshift/float16/comparisons.h>
#include <hipshift/float16/conversions.h>
#include <hipshift/float16/operators.h>
#include <hipshift/memory/cache_hints.h>

HIPSHIFT_FLOAT16_CONVERSIONS(__half, __half2, half)
HIPSHIFT_FLOAT16_COMPARISONS(__half, __half2)
HIPSHIFT_FLOAT16_ARITHMETIC(__half, __half2)

#ifndef HIPRT_ONE_FP16
#define HIPRT_INF_FP16 __ushort_as_half(0x7c00)
#define HIPRT_NAN_FP16 __ushort_as_half(0x7fff)
#define HIPRT_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define HIPRT_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define HIPRT_ZERO_FP16 __ushort_as_half(0x0000)
#define HIPRT_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define HIPRT_ONE_FP16 __ushort_as_half(0x3c00)
#endif

#ifdef __HIP__
HIPSHIFT_FLOAT16_DEVICE_ARITHMETIC(__half, __half2)
HIPSHIFT_FLOAT16_ATOMICS(__half, __half2)

// HIP's are ordinary loads, which may read a stale line. See cache_hints.h.
HIPSHIFT_CORRECT HIPSHIFT_DEVICE __half __ldcg(const __half* address) { return __ldcg<__half>(address); }
HIPSHIFT_CORRECT HIPSHIFT_DEVICE __half2 __ldcg(const __half2* address) { return __ldcg<__half2>(address); }

#ifndef __HIP_NO_HALF_OPERATORS__
// ROCm's <= and >= hold for NaN, and its != for pairs that differ in one lane only.
// clang-format off
HIPSHIFT_FLOAT16_CORRECT_OPERATOR(__half, <=, __hle)
HIPSHIFT_FLOAT16_CORRECT_OPERATOR(__half, >=, __hge)
HIPSHIFT_FLOAT16_CORRECT_OPERATOR(__half2, <=, __hble2)
HIPSHIFT_FLOAT16_CORRECT_OPERATOR(__half2, >=, __hbge2)
HIPSHIFT_FLOAT16_CORRECT_OPERATOR(__half2, !=, __hbneu2)
// clang-format on

// at::Half converts both to __half and to float, so it could not choose between the above and the built-in comparison.
namespace c10 {
struct Half;

template <class Type, std::enable_if_t<std::is_same<Type, Half>::value, int> = 0>
HIPSHIFT_HOST_DEVICE bool operator<=(const Type& left, const Type& right) {
  return static_cast<float>(left) <= static_cast<float>(right);
}

template <class Type, std::enable_if_t<std::is_same<Type, Half>::value, int> = 0>
HIPSHIFT_HOST_DEVICE bool operator>=(const Type& left, const Type& right) {
  return right <= left;
}
}  // namespace c10
#endif  // !__HIP_NO_HALF_OPERATORS__
#endif  // __HIP__

#endif  // __cplusplus
