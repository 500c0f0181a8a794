// Functions of <cmath> that give another result on AMD GPUs. Under nvcc, lrint and its kin clamp what is out of range,
// and pow(float, int) computes in double, as the standard says.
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

HIPSHIFT_CORRECT HIPSHIFT_DEVICE double pow(float base, int exponent) { return pow(double{base}, exponent); }
namespace std {
using ::pow;
}

#endif  // __cplusplus && __HIP__
