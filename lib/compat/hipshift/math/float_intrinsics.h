// CUDA's float and double intrinsics that name a rounding mode.
//
// HIP has only the _rn arithmetic, lets the compiler fuse it, and approximates the roots. Its conversions to integers
// are undefined out of range, where CUDA's saturate.
#pragma once

#if defined(__cplusplus) && defined(__HIP__)
#include <hipshift/math/rounded_arithmetic.h>

#define HIPSHIFT_UNARY(name, mode, Real, result)           \
  HIPSHIFT_CORRECT HIPSHIFT_DEVICE Real name(Real value) { \
    constexpr hipshift::Rounding kMode = mode;             \
    return hipshift::rounded::result;                      \
  }
#define HIPSHIFT_BINARY(name, mode, Real, operation, sign)            \
  HIPSHIFT_CORRECT HIPSHIFT_DEVICE Real name(Real left, Real right) { \
    return hipshift::rounded::operation(left, sign right, mode);      \
  }
#define HIPSHIFT_FMA(name, mode, Real)                                             \
  HIPSHIFT_CORRECT HIPSHIFT_DEVICE Real name(Real left, Real right, Real addend) { \
    return hipshift::rounded::fma(left, right, addend, mode);                      \
  }
#define HIPSHIFT_TO_INTEGER(name, mode, Real, Integer) \
  HIPSHIFT_CORRECT HIPSHIFT_DEVICE Integer name(Real value) { return hipshift::toInteger<Integer>(value, mode); }
#define HIPSHIFT_PAIR_BINARY(name, mode, operation)                          \
  HIPSHIFT_SUPPLY HIPSHIFT_DEVICE float2 name(float2 left, float2 right) {   \
    return make_float2(hipshift::rounded::operation(left.x, right.x, mode),  \
                       hipshift::rounded::operation(left.y, right.y, mode)); \
  }
#define HIPSHIFT_PAIR_FMA(name, mode, Pair)                                       \
  HIPSHIFT_SUPPLY HIPSHIFT_DEVICE Pair name(Pair left, Pair right, Pair addend) { \
    return make_float2(hipshift::rounded::fma(left.x, right.x, addend.x, mode),   \
                       hipshift::rounded::fma(left.y, right.y, addend.y, mode));  \
  }

HIPSHIFT_EACH_ROUNDING(HIPSHIFT_BINARY, __fadd, float, add, +)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_BINARY, __fsub, float, add, -)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_BINARY, __fmul, float, multiply, +)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_BINARY, __fdiv, float, divide, +)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_UNARY, __frcp, float, divide(1.0F, value, kMode))
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_UNARY, __fsqrt, float, squareRoot(value, kMode))
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_FMA, __fmaf, float)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_FMA, __fmaf_ieee, float)

HIPSHIFT_EACH_ROUNDING(HIPSHIFT_BINARY, __dadd, double, add, +)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_BINARY, __dsub, double, add, -)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_BINARY, __dmul, double, multiply, +)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_BINARY, __ddiv, double, divide, +)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_UNARY, __drcp, double, divide(1.0, value, kMode))
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_UNARY, __dsqrt, double, squareRoot(value, kMode))
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_FMA, __fma, double)

HIPSHIFT_EACH_ROUNDING(HIPSHIFT_PAIR_BINARY, __fadd2, add)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_PAIR_BINARY, __fmul2, multiply)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_PAIR_FMA, __ffma2, float2)

HIPSHIFT_EACH_ROUNDING(HIPSHIFT_TO_INTEGER, __float2int, float, int)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_TO_INTEGER, __float2uint, float, unsigned)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_TO_INTEGER, __float2ll, float, long long)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_TO_INTEGER, __float2ull, float, unsigned long long)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_TO_INTEGER, __double2int, double, int)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_TO_INTEGER, __double2uint, double, unsigned)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_TO_INTEGER, __double2ll, double, long long)
HIPSHIFT_EACH_ROUNDING(HIPSHIFT_TO_INTEGER, __double2ull, double, unsigned long long)

#undef HIPSHIFT_UNARY
#undef HIPSHIFT_BINARY
#undef HIPSHIFT_FMA
#undef HIPSHIFT_TO_INTEGER
#undef HIPSHIFT_PAIR_BINARY
#undef HIPSHIFT_PAIR_FMA

HIPSHIFT_CORRECT HIPSHIFT_DEVICE float __frsqrt_rn(float value) {
  return static_cast<float>(1.0 / __builtin_sqrt(double{value}));
}

// CUDA's multiplies by a reciprocal, which is 0 where it would be subnormal.
HIPSHIFT_CORRECT HIPSHIFT_DEVICE float __fdividef(float dividend, float divisor) {
  return dividend / (__builtin_fabsf(divisor) > 0x1p126F ? divisor * 4 : divisor);
}

// HIP's passes NaN through.
HIPSHIFT_CORRECT HIPSHIFT_DEVICE float __saturatef(float value) { return hipshift::clampToUnit(value); }

#endif  // __cplusplus && __HIP__
