// Stands for <cuda_bf16.h>: ROCm's __hip_bfloat16, with all of CUDA's functions and CUDA's results. See float16/core.h.
#pragma once

// Stands for the CUDA header's include guard, which programs test.
#define HIPSHIFT_HAS_BFLOAT16

#ifdef __cplusplus
#include <hipshift/float16/bfloat16_type.h>
#include <hipshift/half.h>

// NOLINTBEGIN(performance-unnecessary-value-param): the signatures are CUDA's
HIPSHIFT_FLOAT16_CONVERSIONS(__hip_bfloat16, __hip_bfloat162, bfloat16)
HIPSHIFT_FLOAT16_COMPARISONS(__hip_bfloat16, __hip_bfloat162)
HIPSHIFT_FLOAT16_ARITHMETIC(__hip_bfloat16, __hip_bfloat162)

#ifndef HIPRT_ONE_BF16
#define HIPRT_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define HIPRT_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#define HIPRT_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define HIPRT_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define HIPRT_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define HIPRT_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define HIPRT_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#endif

#ifdef __HIP__
// HIP's rounds twice. That matters only when the float lands halfway between two results.
HIPSHIFT_CORRECT HIPSHIFT_DEVICE __hip_bfloat16 __hfma(__hip_bfloat16 first, __hip_bfloat16 second,
                                                       __hip_bfloat16 third) {
  const float left = __bfloat162float(first), right = __bfloat162float(second), addend = __bfloat162float(third);
  const float result = __builtin_fmaf(left, right, addend);
  if ((__float_as_uint(result) & 0xffffU) != 0x8000U) return __float2bfloat16(result);
  // The larger term is close to the result, so their difference is exact and the error gets the right sign.
  const double product = double{left} * right;
  const double error = __builtin_fabs(product) > __builtin_fabsf(addend) ? (product - result) + addend
                                                                         : (double{addend} - result) + product;
  const int nudge = error == 0 ? 0 : ((error > 0) == (result > 0) ? 1 : -1);
  return __float2bfloat16(__int_as_float(__float_as_int(result) + nudge));
}

HIPSHIFT_CORRECT HIPSHIFT_DEVICE __hip_bfloat162 __hfma2(__hip_bfloat162 left, __hip_bfloat162 right,
                                                         __hip_bfloat162 addend) {
  return __hip_bfloat162(__hfma(left.x, right.x, addend.x), __hfma(left.y, right.y, addend.y));
}

HIPSHIFT_FLOAT16_DEVICE_ARITHMETIC(__hip_bfloat16, __hip_bfloat162)
HIPSHIFT_FLOAT16_ATOMICS(__hip_bfloat16, __hip_bfloat162)

// ROCm's orderings of pairs compare the wrong lanes, and its != holds for pairs that differ in one lane only.
// clang-format off
HIPSHIFT_FLOAT16_CORRECT_OPERATOR(__hip_bfloat162, <, __hblt2)
HIPSHIFT_FLOAT16_CORRECT_OPERATOR(__hip_bfloat162, <=, __hble2)
HIPSHIFT_FLOAT16_CORRECT_OPERATOR(__hip_bfloat162, >, __hbgt2)
HIPSHIFT_FLOAT16_CORRECT_OPERATOR(__hip_bfloat162, >=, __hbge2)
HIPSHIFT_FLOAT16_CORRECT_OPERATOR(__hip_bfloat162, !=, __hbneu2)
// clang-format on
#endif  // __HIP__
// NOLINTEND(performance-unnecessary-value-param)

#endif  // __cplusplus
