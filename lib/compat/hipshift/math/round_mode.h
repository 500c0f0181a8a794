// cudaRoundMode, and the double-precision functions that take one.
#pragma once

enum hipshiftRoundMode { hipshiftRoundNearest, hipshiftRoundZero, hipshiftRoundPosInf, hipshiftRoundMinInf };

#if defined(__cplusplus) && defined(__HIP__)
#include <hipshift/math/rounded_arithmetic.h>

namespace hipshift {
HIPSHIFT_DEVICE Rounding toRounding(hipshiftRoundMode mode) {
  switch (mode) {
    case hipshiftRoundZero: return Rounding::kZero;
    case hipshiftRoundPosInf: return Rounding::kUp;
    case hipshiftRoundMinInf: return Rounding::kDown;
    default: return Rounding::kNearest;
  }
}
}  // namespace hipshift

#define HIPSHIFT_BINARY(name, operation, sign)                                                 \
  HIPSHIFT_SUPPLY HIPSHIFT_DEVICE double name(double left, double right,                       \
                                              hipshiftRoundMode mode = hipshiftRoundNearest) { \
    return hipshift::rounded::operation(left, sign right, hipshift::toRounding(mode));         \
  }
#define HIPSHIFT_CONVERSIONS(toInteger_, toDouble_, Integer)                                                       \
  HIPSHIFT_SUPPLY HIPSHIFT_DEVICE Integer toInteger_(double value, hipshiftRoundMode mode = hipshiftRoundZero) {   \
    return hipshift::toInteger<Integer>(value, hipshift::toRounding(mode));                                        \
  }                                                                                                                \
  HIPSHIFT_SUPPLY HIPSHIFT_DEVICE double toDouble_(Integer value, hipshiftRoundMode mode = hipshiftRoundNearest) { \
    return hipshift::bitCast<double>(hipshift::narrow<hipshift::Binary64>(value, hipshift::toRounding(mode)));     \
  }

HIPSHIFT_BINARY(dadd, add, +)
HIPSHIFT_BINARY(dsub, add, -)
HIPSHIFT_BINARY(dmul, multiply, +)
HIPSHIFT_CONVERSIONS(double2int, int2double, int)
HIPSHIFT_CONVERSIONS(double2uint, uint2double, unsigned)
HIPSHIFT_CONVERSIONS(double2ll, ll2double, long long)
HIPSHIFT_CONVERSIONS(double2ull, ull2double, unsigned long long)

#undef HIPSHIFT_BINARY
#undef HIPSHIFT_CONVERSIONS

HIPSHIFT_SUPPLY HIPSHIFT_DEVICE double fma(double left, double right, double addend, hipshiftRoundMode mode) {
  return hipshift::rounded::fma(left, right, addend, hipshift::toRounding(mode));
}

HIPSHIFT_SUPPLY HIPSHIFT_DEVICE double float2double(float value, hipshiftRoundMode = hipshiftRoundNearest) {
  return value;
}

#endif  // __cplusplus && __HIP__
