// Numbers to and from the bytes of the 8-bit floats. fp8.h builds CUDA's types and functions on this.
#pragma once

#ifdef __cplusplus
#include <hipshift/math/round_mode.h>
#include <hipshift/types/bfloat16.h>
#include <hipshift/types/fp8_bytes.h>

using hipshift_fp8_storage_t = unsigned char;
using hipshift_fp8x2_storage_t = unsigned short;
using hipshift_fp8x4_storage_t = unsigned;

enum hipshift_saturation_t { HIPSHIFT_NOSAT, HIPSHIFT_SATFINITE };
enum hipshift_fp8_interpretation_t { HIPSHIFT_E4M3, HIPSHIFT_E5M2 };

namespace hipshift {
namespace fp8 {

// A source as a type that narrow() takes, without loss.
template <class Number, std::enable_if_t<std::is_arithmetic<Number>::value, int> = 0>
HIPSHIFT_HOST_DEVICE Number exact(Number value) {
  return value;
}
HIPSHIFT_HOST_DEVICE float exact(const __half& value) { return __half2float(value); }
HIPSHIFT_HOST_DEVICE float exact(const __hip_bfloat16& value) { return __bfloat162float(value); }

// A codec turns numbers into a byte as CUDA's constructors do, and a byte into a float.
template <class Format>
struct FloatCodec {
  template <class Number>
  static HIPSHIFT_HOST_DEVICE unsigned char encode(Number value,
                                                   hipshift_saturation_t saturation = HIPSHIFT_SATFINITE) {
    if (std::is_same<Number, float>::value && saturation == HIPSHIFT_SATFINITE)
      return saturatedByte<Format>(static_cast<float>(value));
    // From double alone, CUDA gives E5M2 another of its NaNs.
    if (Format::kHasInfinity && std::is_same<Number, double>::value && __builtin_isnan(static_cast<double>(value)))
      return 0x7e;
    return narrow<Format>(value, Rounding::kNearest, saturation == HIPSHIFT_SATFINITE);
  }
  static HIPSHIFT_HOST_DEVICE float decode(unsigned char bits) { return valueOfByte<Format>(bits); }
};

// E8M0, the scale of a block: 2^(bits - 127), with no sign and no zero, and 255 for NaN.
struct ScaleCodec {
  template <class Number>
  static HIPSHIFT_HOST_DEVICE unsigned char encode(Number value, hipshift_saturation_t saturation = HIPSHIFT_SATFINITE,
                                                   hipshiftRoundMode mode = hipshiftRoundPosInf) {
    const auto wide = bitCast<double>(toDouble(value));
    if (__builtin_isnan(wide)) return 0xff;
    const Unpacked<double> parts(wide);
    const bool roundsUp = mode == hipshiftRoundPosInf && (parts.significand & (parts.significand - 1)) != 0;
    const int bits = parts.exponent + 127 + roundsUp;
    const bool overflows = saturation == HIPSHIFT_NOSAT && (mode == hipshiftRoundPosInf || __builtin_isinf(wide));
    const int limit = overflows ? 0xff : 0xfe;
    return static_cast<unsigned char>(bits < 0 ? 0 : (bits < limit ? bits : limit));
  }
  static HIPSHIFT_HOST_DEVICE float decode(unsigned char bits) {
    return bitCast<float>(bits == 0xff ? 0x7fffffffU : (bits == 0 ? 1U << 22U : unsigned{bits} << 23U));
  }

 private:
  template <class Number>
  static HIPSHIFT_HOST_DEVICE std::enable_if_t<std::is_integral<Number>::value, std::uint64_t> toDouble(Number value) {
    return narrow<Binary64>(value, Rounding::kOdd);
  }
  static HIPSHIFT_HOST_DEVICE double toDouble(double value) { return value; }
};

template <class Codec, class Pair, class... Options>
HIPSHIFT_HOST_DEVICE unsigned short encodePair(const Pair& pair, Options... options) {
  return static_cast<unsigned short>(Codec::encode(exact(pair.x), options...) | Codec::encode(exact(pair.y), options...)
                                                                                    << 8U);
}

// The codec that a run-time argument chooses.
struct ChosenCodec {
  template <class Number>
  static HIPSHIFT_HOST_DEVICE unsigned char encode(Number value, hipshift_saturation_t saturation,
                                                   hipshift_fp8_interpretation_t format) {
    return format == HIPSHIFT_E4M3 ? FloatCodec<E4M3>::encode(value, saturation)
                                   : FloatCodec<E5M2>::encode(value, saturation);
  }
};

}  // namespace fp8
}  // namespace hipshift

#endif  // __cplusplus
