// Functions of <cmath> that give another result on AMD GPUs. Under nvcc, lrint and its kin clamp what is out of range,
// and, as the standard says, pow(float, int) computes in double and a zero keeps its sign.
#pragma once

#if defined(__cplusplus) && defined(__HIP__)
#include <cmath>

#include <hipshift/math/saturate.h>

#define HIPSHIFT_ROUND(Integer, name, Real, round)                       \
  HIPSHIFT_CORRECT HIPSHIFT_DEVICE Integer name(Real value) {            \
    return hipshift::convertAsNvidia<Integer>(__builtin_##round(value)); \
  }
#define HIPSHIFT_ROUNDS(Integer, name, round)       \
  HIPSHIFT_ROUND(Integer, name, double, round)      \
  HIPSHIFT_ROUND(Integer, name, float, round##f)    \
  HIPSHIFT_ROUND(Integer, name##f, float, round##f) \
  namespace std {                                   \
  using ::name;                                     \
  using ::name##f;                                  \
  }

HIPSHIFT_ROUNDS(long, lrint, rint)
HIPSHIFT_ROUNDS(long, lround, round)
HIPSHIFT_ROUNDS(long long, llrint, rint)
HIPSHIFT_ROUNDS(long long, llround, round)

#undef HIPSHIFT_ROUND
#undef HIPSHIFT_ROUNDS

// The helper stands before the correction, and so reaches HIP's own function.
#define HIPSHIFT_KEEP_ZERO(Real, name)                                                 \
  namespace hipshift {                                                                 \
  namespace zeroKept {                                                                 \
  HIPSHIFT_DEVICE Real name(Real value) { return value == 0 ? value : ::name(value); } \
  }                                                                                    \
  }                                                                                    \
  HIPSHIFT_CORRECT HIPSHIFT_DEVICE Real name(Real value) { return hipshift::zeroKept::name(value); }

HIPSHIFT_KEEP_ZERO(float, expm1f)
HIPSHIFT_KEEP_ZERO(float, expm1)
HIPSHIFT_KEEP_ZERO(double, expm1)
HIPSHIFT_KEEP_ZERO(double, log1p)
HIPSHIFT_KEEP_ZERO(float, j1f)
HIPSHIFT_KEEP_ZERO(double, j1)

#undef HIPSHIFT_KEEP_ZERO

HIPSHIFT_CORRECT HIPSHIFT_DEVICE double pow(float base, int exponent) { return pow(double{base}, exponent); }
namespace std {
using ::expm1;
using ::expm1f;
using ::log1p;
using ::pow;
}  // namespace std

#endif  // __cplusplus && __HIP__
