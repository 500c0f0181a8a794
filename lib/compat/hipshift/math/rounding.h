// Exact conversions between floating-point formats and integers, in every rounding mode.
//
// A format is a description, not a type: its values travel as their bits. Everything here is integer arithmetic, since
// AMD GPUs take the rounding mode from a register that compiled code does not switch. With a constant mode, the
// branches on it fold away.
#pragma once

#ifdef __cplusplus
#include <cstdint>
#include <limits>
#include <type_traits>

#include <hipshift/language/overload.h>

namespace hipshift {

// kOdd truncates and sets the last bit if anything was lost. Rounding such a value again, to at least two bits fewer,
// gives what one rounding of the exact value would.
enum class Rounding { kNearest, kZero, kDown, kUp, kOdd };

template <class Storage, int kExponent, int kFraction, bool kInfinite = true>
struct FloatFormat {
  using Bits = Storage;
  static constexpr int kFractionBits = kFraction;
  static constexpr int kBias = (1 << (kExponent - 1)) - 1;
  static constexpr Bits kSign = static_cast<Bits>(Bits{1} << (kExponent + kFraction));
  static constexpr Bits kNan = static_cast<Bits>(kSign - 1);
  // What lies beyond the largest finite value: infinity or, in a format without one, NaN.
  static constexpr Bits kOverflow = kInfinite ? static_cast<Bits>(kNan >> kFraction << kFraction) : kNan;
  static constexpr Bits kLargest = static_cast<Bits>(kOverflow - 1);
  static constexpr bool kHasInfinity = kInfinite;
};

using Binary64 = FloatFormat<std::uint64_t, 11, 52>;
using Binary32 = FloatFormat<std::uint32_t, 8, 23>;
using Binary16 = FloatFormat<std::uint16_t, 5, 10>;
using Brain16 = FloatFormat<std::uint16_t, 8, 7>;
using E5M2 = FloatFormat<std::uint8_t, 5, 2>;
using E4M3 = FloatFormat<std::uint8_t, 4, 3, false>;

template <class Real>
using FormatOf = std::conditional_t<sizeof(Real) == sizeof(float), Binary32, Binary64>;

template <class Target, class Source>
HIPSHIFT_HOST_DEVICE Target bitCast(const Source& source) {
  static_assert(sizeof(Target) == sizeof(Source), "the sizes must match");
  Target target;
  __builtin_memcpy(static_cast<void*>(&target), static_cast<const void*>(&source), sizeof(Target));
  return target;
}

// A finite float or double. Its magnitude is significand * 2^(exponent - the format's fraction bits).
template <class Real>
struct Unpacked {
  using Format = FormatOf<Real>;
  using Bits = typename Format::Bits;

  HIPSHIFT_HOST_DEVICE explicit Unpacked(Real value) {
    constexpr Bits kImplicit = Bits{1} << Format::kFractionBits;
    const Bits bits = bitCast<Bits>(value);
    const int field = static_cast<int>((bits & Format::kNan) >> Format::kFractionBits);
    negative = bits >= Format::kSign;
    exponent = (field == 0 ? 1 : field) - Format::kBias;
    significand = (bits & (kImplicit - 1)) | (field == 0 ? 0 : kImplicit);
  }

  bool negative;
  int exponent;
  Bits significand;
};

HIPSHIFT_HOST_DEVICE bool roundsAway(Rounding mode, bool negative) {
  return mode == (negative ? Rounding::kDown : Rounding::kUp);
}

// magnitude / 2^shift, rounded. The shift is at least 1 and less than the width of Wide.
template <class Wide>
HIPSHIFT_HOST_DEVICE Wide shiftRounded(Wide magnitude, int shift, bool negative, Rounding mode) {
  const Wide kept = magnitude >> shift;
  const Wide lost = magnitude - (kept << shift);
  if (mode == Rounding::kNearest) return kept + (lost + (kept & 1U) > Wide{1} << (shift - 1));
  if (mode == Rounding::kOdd) return kept | (lost != 0);
  return kept + (lost != 0 && roundsAway(mode, negative));
}

// The bits of significand * 2^(exponent - kPoint). Bit kPoint is the significand's highest unless the result is
// subnormal. With `saturate`, a result that is too large becomes the largest finite value.
template <class Format, int kPoint, class Wide>
HIPSHIFT_HOST_DEVICE typename Format::Bits encode(bool negative, Wide significand, int exponent, Rounding mode,
                                                  bool saturate = false) {
  const int field = exponent + Format::kBias;
  const int shift = kPoint - Format::kFractionBits + (field < 1 ? 1 - field : 0);
  // The implicit bit, and a carry out of it, add to the exponent field.
  Wide bits = (static_cast<Wide>(field < 1 ? 0 : field - 1) << Format::kFractionBits) +
              shiftRounded(significand, shift < kPoint + 2 ? shift : kPoint + 2, negative, mode);
  if (bits > Format::kLargest) {
    const bool overflows = !saturate && (mode == Rounding::kNearest || roundsAway(mode, negative));
    bits = Wide{Format::kLargest} + overflows;
  }
  return static_cast<typename Format::Bits>(bits | (negative ? Wide{Format::kSign} : 0));
}

// A float or double in a narrower format. NaN becomes NVIDIA's: every bit set but the sign.
template <class Format, class Real, std::enable_if_t<std::is_floating_point<Real>::value, int> = 0>
HIPSHIFT_HOST_DEVICE typename Format::Bits narrow(Real value, Rounding mode, bool saturate = false) {
  using Source = FormatOf<Real>;
  static_assert(Format::kFractionBits < Source::kFractionBits, "the format must be narrower");
  const Unpacked<Real> parts(value);
  const auto magnitude = bitCast<typename Source::Bits>(value) & Source::kNan;
  if (magnitude > Source::kOverflow) return Format::kNan;
  return encode<Format, Source::kFractionBits>(parts.negative, parts.significand, parts.exponent,
                                               magnitude == Source::kOverflow ? Rounding::kNearest : mode, saturate);
}

// An integer in any format.
template <class Format, class Integer, std::enable_if_t<std::is_integral<Integer>::value, int> = 0>
HIPSHIFT_HOST_DEVICE typename Format::Bits narrow(Integer value, Rounding mode, bool saturate = false) {
  if (value == 0) return 0;
  const auto bits = static_cast<std::uint64_t>(value);
  const bool negative = std::is_signed<Integer>::value && bits >> 63U != 0;
  const std::uint64_t magnitude = negative ? 0 - bits : bits;
  const int zeros = __builtin_clzll(magnitude);
  const std::uint64_t significand = shiftRounded(magnitude << zeros, 2, negative, Rounding::kOdd);
  return encode<Format, 61>(negative, significand, 63 - zeros, mode, saturate);
}

// The value of a format that is narrower than float.
template <class Format>
HIPSHIFT_HOST_DEVICE float widen(typename Format::Bits bits) {
  constexpr int kShift = Binary32::kFractionBits - Format::kFractionBits;
  constexpr std::uint32_t kRebias = Binary32::kBias - Format::kBias;
  if (kRebias == 0) return bitCast<float>(std::uint32_t{bits} << kShift);
  const std::uint32_t magnitude = bits & Format::kNan;
  const bool negative = bits >= Format::kSign;
#ifdef __HIP_DEVICE_COMPILE__
  // The GPU converts a half in one instruction, subnormals too. The other formats need only to be scaled.
  const auto asHalf = static_cast<std::uint16_t>(magnitude << (Binary16::kFractionBits - Format::kFractionBits));
  const float value = __builtin_ldexpf(bitCast<_Float16>(asHalf), Binary16::kBias - Format::kBias);
#else
  const auto unit = bitCast<float>((kRebias + 1 - Format::kFractionBits) << Binary32::kFractionBits);
  float value = bitCast<float>((magnitude << kShift) + (kRebias << Binary32::kFractionBits));
  if (magnitude >> Format::kFractionBits == 0) value = static_cast<float>(magnitude) * unit;
  if (magnitude == Format::kOverflow) value = __builtin_inff();
#endif
  const float signedValue = negative ? -value : value;
  return magnitude > Format::kLargest + Format::kHasInfinity ? bitCast<float>(+Binary32::kNan) : signedValue;
}

HIPSHIFT_HOST_DEVICE float roundToIntegral(float value, Rounding mode) {
  if (mode == Rounding::kNearest) return __builtin_rintf(value);
  if (mode == Rounding::kDown) return __builtin_floorf(value);
  return mode == Rounding::kUp ? __builtin_ceilf(value) : __builtin_truncf(value);
}

HIPSHIFT_HOST_DEVICE double roundToIntegral(double value, Rounding mode) {
  if (mode == Rounding::kNearest) return __builtin_rint(value);
  if (mode == Rounding::kDown) return __builtin_floor(value);
  return mode == Rounding::kUp ? __builtin_ceil(value) : __builtin_trunc(value);
}

// A float or double as an integer, clamped to its range. As on NVIDIA GPUs, NaN gives 0 unless the source or the result
// has 64 bits: then it gives the top bit alone.
template <class Integer, class Real>
HIPSHIFT_HOST_DEVICE Integer toInteger(Real value, Rounding mode) {
  constexpr Integer kLeast = (std::numeric_limits<Integer>::min)();
  constexpr Integer kMost = (std::numeric_limits<Integer>::max)();
  constexpr Integer kTopBit = std::is_signed<Integer>::value ? kLeast : kMost / 2 + 1;
  constexpr Integer kFromNan = sizeof(Real) == 8 || sizeof(Integer) == 8 ? kTopBit : 0;
  // The largest integer in range that Real can hold.
  constexpr Integer kMostExact = kMost - (std::uint64_t{kMost} >> std::numeric_limits<Real>::digits);
  const Real whole = roundToIntegral(value, mode);
  const Real raised = whole > static_cast<Real>(kLeast) ? whole : static_cast<Real>(kLeast);
  const auto inRange =
      static_cast<Integer>(raised < static_cast<Real>(kMostExact) ? raised : static_cast<Real>(kMostExact));
  const Integer clamped = whole > static_cast<Real>(kMostExact) ? kMost : inRange;
  return __builtin_isnan(whole) ? kFromNan : clamped;
}

// Clamps to [0, 1]; NaN gives 0.
HIPSHIFT_HOST_DEVICE float clampToUnit(float value) { return value > 0.0F ? (value < 1.0F ? value : 1.0F) : 0.0F; }

}  // namespace hipshift

// Calls DEFINE(name with CUDA's suffix, mode, ...) for each rounding mode.
#define HIPSHIFT_EACH_ROUNDING(DEFINE, name, ...)              \
  DEFINE(name##_rn, hipshift::Rounding::kNearest, __VA_ARGS__) \
  DEFINE(name##_rz, hipshift::Rounding::kZero, __VA_ARGS__)    \
  DEFINE(name##_rd, hipshift::Rounding::kDown, __VA_ARGS__)    \
  DEFINE(name##_ru, hipshift::Rounding::kUp, __VA_ARGS__)

#endif  // __cplusplus
