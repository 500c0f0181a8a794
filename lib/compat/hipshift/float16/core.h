// What half and bfloat16 have in common.
//
// The types are ROCm's own (__half, __hip_bfloat16), so that they pass to PyTorch, the ROCm libraries and code that was
// ported by hand. Each is described by its Traits; the functions here are written once against that description.
// The other headers of this folder give them CUDA's names, through macros, because CUDA's functions are no templates:
// their arguments convert (from at::Half, say).
#pragma once

#ifdef __cplusplus
#include <hip/hip_vector_types.h>

#include <hipshift/math/rounded_arithmetic.h>
#include <hipshift/math/rounding.h>

namespace hipshift {
namespace float16 {

// For a scalar or its pair: Scalar, Pair, Format, toFloat(bits) and fromFloat(value), the latter to nearest.
template <class Type>
struct Traits {};

template <class Scalar>
HIPSHIFT_HOST_DEVICE std::uint16_t bitsOf(const Scalar& value) {
  return bitCast<std::uint16_t>(value);
}

template <class Scalar>
HIPSHIFT_HOST_DEVICE float toFloat(const Scalar& value) {
  return Traits<Scalar>::toFloat(bitsOf(value));
}

template <class Scalar>
HIPSHIFT_HOST_DEVICE Scalar fromFloat(float value) {
  return bitCast<Scalar>(Traits<Scalar>::fromFloat(value));
}

// The float that a double or an integer gives with Rounding::kOdd. Rounding it to 16 bits equals rounding the number.
template <class Number>
HIPSHIFT_HOST_DEVICE float roundedToOdd(Number value) {
  if (!std::is_integral<Number>::value || sizeof(Number) > 4)
    return bitCast<float>(narrow<Binary32>(value, Rounding::kOdd));
  // Cheaper, and free where the optimiser knows that the number is small: the low byte becomes one sticky bit.
  const auto bits = static_cast<std::uint32_t>(value);
  const bool isExact = (std::is_signed<Number>::value ? bits + 0x800000U : bits) < 0x1000000U;
  return static_cast<float>(isExact ? value : static_cast<Number>((bits | ((bits & 0xffU) + 0xffU)) & ~0xffU));
}

// A float, a double or an integer, rounded once.
template <class Scalar, class Number>
HIPSHIFT_HOST_DEVICE Scalar convert(Number value, Rounding mode) {
  using Format = typename Traits<Scalar>::Format;
  // An integer that float cannot hold overflows half either way.
  constexpr bool kExactInFloat = std::is_same<Number, float>::value ||
                                 (std::is_integral<Number>::value && (sizeof(Number) < 4 || Format::kBias < 24));
  if (kExactInFloat && mode == Rounding::kNearest) return fromFloat<Scalar>(static_cast<float>(value));
  return bitCast<Scalar>(narrow<Format>(value, mode));
}

template <class Scalar>
HIPSHIFT_HOST_DEVICE int infinitySign(const Scalar& value) {
  using Format = typename Traits<Scalar>::Format;
  if ((bitsOf(value) & Format::kNan) != Format::kOverflow) return 0;
  return bitsOf(value) < Format::kSign ? 1 : -1;
}

// These two skip a NaN, and order -0 below +0 as the GPU's instructions do and a host's fmaxf need not.
HIPSHIFT_HOST_DEVICE float larger(float left, float right) {
#ifndef __HIP_DEVICE_COMPILE__
  if (left == right) return __builtin_signbit(left) ? right : left;
  if (__builtin_isunordered(left, right)) return __builtin_isnan(left) ? right : left;
#endif
  return __builtin_fmaxf(left, right);
}

HIPSHIFT_HOST_DEVICE float smaller(float left, float right) {
#ifdef __HIP_DEVICE_COMPILE__
  return __builtin_fminf(left, right);
#else
  return -larger(-left, -right);
#endif
}

// Rounding to float and then to 16 bits equals one rounding for +, -, * and /. These two are never fused.
#ifdef __HIP__
HIPSHIFT_HOST_DEVICE float sum(float left, float right) { return rounded::add(left, right, Rounding::kNearest); }
HIPSHIFT_HOST_DEVICE float product(float left, float right) {
  return rounded::multiply(left, right, Rounding::kNearest);
}
#else
inline float sum(float left, float right) { return left + right; }
inline float product(float left, float right) { return left * right; }
#endif

}  // namespace float16
}  // namespace hipshift

#endif  // __cplusplus
