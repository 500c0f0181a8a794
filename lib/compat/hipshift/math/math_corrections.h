// Mathematical functions whose HIP versions go wrong in part of their range.
#pragma once

#if defined(__cplusplus) && defined(__HIP__)
#include <climits>

#include <hipshift/language/overload.h>

namespace hipshift {

// The Euclidean length or its reciprocal, scaled by a power of two so that the squares stay in range.
template <class Real>
HIPSHIFT_DEVICE double length(int count, const Real* values, bool reciprocal) {
  double largest = 0;
  for (int index = 0; index < count; ++index) largest = __builtin_fmax(largest, __builtin_fabs(values[index]));
  if (__builtin_isinf(largest)) return reciprocal ? 0 : largest;
  int exponent = 0;
  frexp(largest, &exponent);
  double sum = 0;
  for (int index = 0; index < count; ++index) {
    const double scaled = ldexp(double{values[index]}, -exponent);
    sum = __builtin_fma(scaled, scaled, sum);
  }
  return reciprocal ? ldexp(rsqrt(sum), -exponent) : ldexp(__builtin_sqrt(sum), exponent);
}

// The recurrence upward from orders 0 and 1, which is stable for Y, and for J while the order is below the argument.
HIPSHIFT_DEVICE double besselUpward(int order, double value, double previous, double current) {
  if (order == 0) return previous;
  for (int index = 1; index < order && !__builtin_isinf(current); ++index) {
    const double next = 2.0 * index / value * current - previous;
    previous = current;
    current = next;
  }
  return current;
}

// J for an order above the argument. The ratios of neighbouring orders come downward from a continued fraction, and
// carry on from the last order that the upward recurrence reaches.
__device__ inline double besselJ(int order, double value) {
  const double magnitude = __builtin_fabs(value);
  const int reached = magnitude < order ? static_cast<int>(magnitude) : order;
  double result = besselUpward(reached, value, j0(value), j1(value));
  double ratio = 0;
  for (int index = order + 20 + static_cast<int>(__builtin_sqrt(40.0 * order)); reached < order && index > reached;
       --index) {
    ratio = value / (2.0 * index - value * ratio);
    if (index <= order) result *= ratio;
  }
  return result;
}

HIPSHIFT_DEVICE int clampToInt(long value) {
  return static_cast<int>(value < INT_MIN ? INT_MIN : (value > INT_MAX ? INT_MAX : value));
}

}  // namespace hipshift

#define HIPSHIFT_CORRECTIONS(Real, suffix)                                                                            \
  HIPSHIFT_CORRECT HIPSHIFT_DEVICE Real norm##suffix(int count, const Real* values) {                                 \
    return static_cast<Real>(hipshift::length(count, values, false));                                                 \
  }                                                                                                                   \
  HIPSHIFT_CORRECT HIPSHIFT_DEVICE Real rnorm##suffix(int count, const Real* values) {                                \
    return static_cast<Real>(hipshift::length(count, values, true));                                                  \
  }                                                                                                                   \
  HIPSHIFT_CORRECT HIPSHIFT_DEVICE Real jn##suffix(int order, Real value) {                                           \
    return order < 0 ? NAN : static_cast<Real>(hipshift::besselJ(order, value));                                      \
  }                                                                                                                   \
  HIPSHIFT_CORRECT HIPSHIFT_DEVICE Real yn##suffix(int order, Real value) {                                           \
    return order < 0 ? NAN                                                                                            \
                     : static_cast<Real>(hipshift::besselUpward(order, value, y0(double{value}), y1(double{value}))); \
  }                                                                                                                   \
  HIPSHIFT_CORRECT HIPSHIFT_DEVICE Real scalbln##suffix(Real value, long exponent) {                                  \
    return scalbn##suffix(value, hipshift::clampToInt(exponent));                                                     \
  }                                                                                                                   \
  HIPSHIFT_CORRECT HIPSHIFT_DEVICE int ilogb##suffix(Real value) {                                                    \
    if (__builtin_isinf(value)) return INT_MAX;                                                                       \
    return value == 0 || __builtin_isnan(value) ? INT_MIN : static_cast<int>(logb##suffix(value));                    \
  }

HIPSHIFT_CORRECTIONS(float, f)
HIPSHIFT_CORRECTIONS(double, )

#undef HIPSHIFT_CORRECTIONS

// HIP's gives 0 early for large negative arguments.
HIPSHIFT_CORRECT HIPSHIFT_DEVICE float tgammaf(float value) { return static_cast<float>(tgamma(double{value})); }

#endif  // __cplusplus && __HIP__
