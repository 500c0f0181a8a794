// The mathematical functions that nvcc adds to C's: on the host, where HIP has none of them, and as overloads for
// float.
//
// The host versions compute in long double, which leaves them within an ulp or so of the exact value.
#pragma once

#if defined(__cplusplus) && defined(__HIP__)
#include <cmath>

#include <hipshift/language/overload.h>

namespace hipshift {
namespace host {

using Extended = long double;
constexpr Extended kPi = 3.14159265358979323846264338327950288L;

inline Extended rsqrt(Extended value) { return 1 / std::sqrt(value); }
inline Extended rcbrt(Extended value) { return 1 / std::cbrt(value); }

// Reducing the argument before it is multiplied by pi keeps the zeros exact.
inline Extended sinpi(Extended value) {
  const Extended turn = std::remainder(value, Extended{2});
  const Extended angle = std::fmin(std::fabs(turn), 1 - std::fabs(turn));
  return angle == 0 ? std::copysign(Extended{0}, value) : std::copysign(std::sin(kPi * angle), turn);
}

inline Extended cospi(Extended value) { return std::sin(kPi * (0.5L - std::fabs(std::remainder(value, Extended{2})))); }

inline Extended normcdf(Extended value) { return std::erfc(-value / std::sqrt(Extended{2})) / 2; }

inline Extended erfcx(Extended value) {
  if (!(value > 20)) return std::exp(value * value) * std::erfc(value);
  // The asymptotic series, before the two factors leave the range.
  Extended sum = 1;
  for (int odd = 23; odd > 0; odd -= 2) sum = 1 - sum * odd / (2 * value * value);
  return sum / (value * std::sqrt(kPi));
}

// The x >= 0 with erf(x) = head and erfc(x) = tail, by Newton's method on the smaller of the two, which is the exact
// one.
inline Extended invertErf(Extended head, Extended tail) {
  if (!(tail > 0)) return tail == 0 ? HUGE_VALL : NAN;
  const bool inTail = tail < head;
  Extended root = inTail ? std::sqrt(-std::log(tail)) : head;
  for (int step = 0; step < 8; ++step) {
    const Extended slope = 2 / std::sqrt(kPi) * std::exp(-root * root);
    root += (inTail ? std::log(std::erfc(root) / tail) * std::erfc(root) : head - std::erf(root)) / slope;
  }
  return root;
}

inline Extended erfinv(Extended value) {
  return std::copysign(invertErf(std::fabs(value), 1 - std::fabs(value)), value);
}
inline Extended erfcinv(Extended value) {
  return value > 1 ? -invertErf(value - 1, 2 - value) : invertErf(1 - value, value);
}
inline Extended normcdfinv(Extended value) { return 0 - std::sqrt(Extended{2}) * erfcinv(2 * value); }

}  // namespace host
}  // namespace hipshift

// Without this, a float argument would be computed in double and the result would be a double.
#define HIPSHIFT_FLOAT_OVERLOAD(side, name) \
  HIPSHIFT_SUPPLY side inline float name(float value) { return name##f(value); }

#define HIPSHIFT_ON_HOST(name)                                 \
  HIPSHIFT_SUPPLY __host__ inline double name(double value) {  \
    return static_cast<double>(hipshift::host::name(value));   \
  }                                                            \
  HIPSHIFT_SUPPLY __host__ inline float name##f(float value) { \
    return static_cast<float>(hipshift::host::name(value));    \
  }                                                            \
  HIPSHIFT_FLOAT_OVERLOAD(__host__ __device__, name)

HIPSHIFT_ON_HOST(rsqrt)
HIPSHIFT_ON_HOST(rcbrt)
HIPSHIFT_ON_HOST(sinpi)
HIPSHIFT_ON_HOST(cospi)
HIPSHIFT_ON_HOST(normcdf)
HIPSHIFT_ON_HOST(normcdfinv)
HIPSHIFT_ON_HOST(erfcx)
HIPSHIFT_ON_HOST(erfinv)
HIPSHIFT_ON_HOST(erfcinv)
HIPSHIFT_FLOAT_OVERLOAD(__host__ __device__, exp10)
HIPSHIFT_FLOAT_OVERLOAD(__device__, cyl_bessel_i0)
HIPSHIFT_FLOAT_OVERLOAD(__device__, cyl_bessel_i1)

#undef HIPSHIFT_FLOAT_OVERLOAD
#undef HIPSHIFT_ON_HOST

HIPSHIFT_SUPPLY __host__ inline void sincospi(double value, double* sine, double* cosine) {
  *sine = sinpi(value);
  *cosine = cospi(value);
}

HIPSHIFT_SUPPLY __host__ inline void sincospif(float value, float* sine, float* cosine) {
  *sine = sinpif(value);
  *cosine = cospif(value);
}

HIPSHIFT_SUPPLY HIPSHIFT_HOST_DEVICE void sincospi(float value, float* sine, float* cosine) {
  sincospif(value, sine, cosine);
}
HIPSHIFT_SUPPLY HIPSHIFT_HOST_DEVICE void sincos(float value, float* sine, float* cosine) {
  sincosf(value, sine, cosine);
}

HIPSHIFT_SUPPLY HIPSHIFT_DEVICE float __tanhf(float value) { return tanhf(value); }
HIPSHIFT_SUPPLY HIPSHIFT_DEVICE double fdivide(double left, double right) { return left / right; }

#endif  // __cplusplus && __HIP__
