// Arithmetic on float and double that rounds once, in a chosen mode, and is never fused with a neighbour.
//
// Round-to-nearest is the hardware's own. The other modes compute a float in double, where the error can be found
// exactly, and a double in 128-bit integers.
#pragma once

#if defined(__cplusplus) && defined(__HIP__)
#include <hipshift/math/rounding.h>

// Opens a block whose operations the compiler must take one by one.
#define HIPSHIFT_EXACT_BLOCK _Pragma("clang fp contract(off) reassociate(off)")

namespace hipshift {
namespace rounded {
namespace detail {

__extension__ using Uint128 = unsigned __int128;

// significand * 2^(exponent - kPoint), with bit kPoint the highest. The lowest bit also stands for any lost below it.
struct Wide {
  static constexpr int kPoint = 125;
  bool negative;
  int exponent;
  Uint128 significand;
};

// From a value below 2^127 whose lowest bit is worth 2^unit. Zero gets an exponent below all others.
HIPSHIFT_HOST_DEVICE Wide normalize(bool negative, Uint128 value, int unit) {
  if (value == 0) return {negative, -10000, 0};
  const auto high = static_cast<std::uint64_t>(value >> 64U);
  const int top = high != 0 ? 127 - __builtin_clzll(high) : 63 - __builtin_clzll(static_cast<std::uint64_t>(value));
  return {negative, unit + top, top > Wide::kPoint ? value >> 1U | (value & 1U) : value << (Wide::kPoint - top)};
}

// left * right + addend, all finite.
__host__ __device__ inline Wide exactFma(double left, double right, double addend) {
  const Unpacked<double> first(left), second(right), third(addend);
  const Wide product = normalize(first.negative != second.negative, Uint128{first.significand} * second.significand,
                                 first.exponent + second.exponent - 2 * Binary64::kFractionBits);
  const Wide term = normalize(third.negative, third.significand, third.exponent - Binary64::kFractionBits);
  const bool productLeads =
      product.exponent != term.exponent ? product.exponent > term.exponent : product.significand > term.significand;
  const Wide large = productLeads ? product : term;
  const Wide little = productLeads ? term : product;
  const int gap = large.exponent - little.exponent;
  const Uint128 aligned =
      gap == 0 ? little.significand : shiftRounded(little.significand, gap < 127 ? gap : 127, false, Rounding::kOdd);
  const Uint128 sum = large.negative == little.negative ? large.significand + aligned : large.significand - aligned;
  return normalize(large.negative, sum, large.exponent - Wide::kPoint);
}

// The sign of an exact zero: terms that cancel give -0 only when rounding down.
HIPSHIFT_HOST_DEVICE double zeroSum(bool firstNegative, bool secondNegative, Rounding mode) {
  return (firstNegative == secondNegative ? firstNegative : mode == Rounding::kDown) ? -0.0 : 0.0;
}

// Moves an inexact round-to-nearest result to its neighbour if it was rounded against `mode`.
HIPSHIFT_HOST_DEVICE double redirect(double nearest, bool exactIsLarger, Rounding mode) {
  const auto bits = bitCast<std::uint64_t>(nearest);
  const std::uint64_t truncated = exactIsLarger ? bits : bits - 1;
  if (mode == Rounding::kOdd) return bitCast<double>(truncated | 1U);
  return bitCast<double>(truncated + roundsAway(mode, bits >= Binary64::kSign));
}

HIPSHIFT_HOST_DEVICE float toFloat(double value, Rounding mode) {
  return bitCast<float>(narrow<Binary32>(value, mode));
}

}  // namespace detail

HIPSHIFT_HOST_DEVICE double add(double left, double right, Rounding mode) {
  HIPSHIFT_EXACT_BLOCK
  const double sum = left + right;
  if (mode == Rounding::kNearest || !__builtin_isfinite(left) || !__builtin_isfinite(right)) return sum;
  if (sum == 0) return detail::zeroSum(__builtin_signbit(left), __builtin_signbit(right), mode);
  // Dekker's two-sum. After an overflow the error is the opposite infinity, which has the right sign too.
  const double error = __builtin_fabs(left) >= __builtin_fabs(right) ? right - (sum - left) : left - (sum - right);
  return error == 0 ? sum : detail::redirect(sum, (error > 0) == (sum > 0), mode);
}

HIPSHIFT_HOST_DEVICE double fma(double left, double right, double addend, Rounding mode) {
  if (mode == Rounding::kNearest || !__builtin_isfinite(left) || !__builtin_isfinite(right) ||
      !__builtin_isfinite(addend)) {
    return __builtin_fma(left, right, addend);
  }
  const detail::Wide exact = detail::exactFma(left, right, addend);
  if (exact.significand == 0) {
    return detail::zeroSum(!__builtin_signbit(left) != !__builtin_signbit(right), __builtin_signbit(addend), mode);
  }
  return bitCast<double>(
      encode<Binary64, detail::Wide::kPoint>(exact.negative, exact.significand, exact.exponent, mode));
}

HIPSHIFT_HOST_DEVICE double multiply(double left, double right, Rounding mode) {
  HIPSHIFT_EXACT_BLOCK
  const double product = left * right;
  return mode == Rounding::kNearest ? product : fma(left, right, __builtin_copysign(0.0, product), mode);
}

HIPSHIFT_HOST_DEVICE double divide(double left, double right, Rounding mode) {
  HIPSHIFT_EXACT_BLOCK
  const double quotient = left / right;
  if (mode == Rounding::kNearest || !__builtin_isfinite(left) || !__builtin_isfinite(right) || right == 0) {
    return quotient;
  }
  if (__builtin_isinf(quotient)) return detail::redirect(quotient, false, mode);
  const detail::Wide rest = detail::exactFma(-quotient, right, left);
  return rest.significand == 0 ? quotient : detail::redirect(quotient, rest.negative == (left < 0), mode);
}

HIPSHIFT_HOST_DEVICE double squareRoot(double value, Rounding mode) {
  const double root = __builtin_sqrt(value);
  if (mode == Rounding::kNearest || !__builtin_isfinite(root)) return root;
  const detail::Wide rest = detail::exactFma(-root, root, value);
  return rest.significand == 0 ? root : detail::redirect(root, !rest.negative, mode);
}

// left * right + addend as a double that can be rounded to float or anything narrower in `mode`.
HIPSHIFT_HOST_DEVICE double widenedFma(float left, float right, float addend, Rounding mode) {
  const double product = multiply(double{left}, double{right}, Rounding::kNearest);
  return add(product, double{addend}, mode == Rounding::kNearest ? Rounding::kOdd : mode);
}

HIPSHIFT_HOST_DEVICE float add(float left, float right, Rounding mode) {
  HIPSHIFT_EXACT_BLOCK
  return mode == Rounding::kNearest ? left + right : detail::toFloat(add(double{left}, double{right}, mode), mode);
}

HIPSHIFT_HOST_DEVICE float fma(float left, float right, float addend, Rounding mode) {
  if (mode == Rounding::kNearest) return __builtin_fmaf(left, right, addend);
  return detail::toFloat(widenedFma(left, right, addend, mode), mode);
}

// In double, the product of two floats is exact. Their quotient and root are either exact or too far from any float to
// be rounded onto it.
HIPSHIFT_HOST_DEVICE float multiply(float left, float right, Rounding mode) {
  HIPSHIFT_EXACT_BLOCK
  return mode == Rounding::kNearest ? left * right : detail::toFloat(double{left} * double{right}, mode);
}

HIPSHIFT_HOST_DEVICE float divide(float left, float right, Rounding mode) {
  HIPSHIFT_EXACT_BLOCK
  return mode == Rounding::kNearest ? left / right : detail::toFloat(double{left} / double{right}, mode);
}

HIPSHIFT_HOST_DEVICE float squareRoot(float value, Rounding mode) {
  return mode == Rounding::kNearest ? __builtin_sqrtf(value) : detail::toFloat(__builtin_sqrt(double{value}), mode);
}

}  // namespace rounded
}  // namespace hipshift

#endif  // __cplusplus && __HIP__
