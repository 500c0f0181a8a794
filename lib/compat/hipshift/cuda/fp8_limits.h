// The limits of the 8-bit floating-point types, with libcu++'s exponents. See <hipshift/cuda/std.h>.
#pragma once

#include <limits>

struct hipshift_fp8_e4m3;
struct hipshift_fp8_e5m2;
struct hipshift_fp8_e8m0;

namespace hipshift {

// Each value is given by its bits.
struct Fp8Format {
  int digits, maxDigits10, minExponent, minExponent10, maxExponent, maxExponent10;
  unsigned char least, most, lowest, epsilon, half, infinity, quietNan, signalingNan, leastSubnormal;
};

constexpr Fp8Format fp8FormatOf(const hipshift_fp8_e4m3* /*type*/) {
  return {4, 3, -6, -2, 8, 2, 0x08, 0x7e, 0xfe, 0x20, 0x30, 0, 0x7f, 0, 1};
}
constexpr Fp8Format fp8FormatOf(const hipshift_fp8_e5m2* /*type*/) {
  return {3, 2, -15, -5, 15, 4, 0x04, 0x7b, 0xfb, 0x34, 0x38, 0x7c, 0x7e, 0x7d, 1};
}
constexpr Fp8Format fp8FormatOf(const hipshift_fp8_e8m0* /*type*/) {
  return {1, 2, -127, -39, 127, 38, 0, 0xfe, 0, 0x7f, 0x7f, 0, 0xff, 0, 0};
}

template <class Number>
struct Fp8Limits : std::numeric_limits<float> {
 private:
  static constexpr Fp8Format format() { return fp8FormatOf(static_cast<Number*>(nullptr)); }

  static constexpr Number fromBits(unsigned char bits) {
    Number number{};
    number.__x = bits;
    return number;
  }

  static constexpr Fp8Format kFormat = fp8FormatOf(static_cast<Number*>(nullptr));

 public:
  static constexpr bool is_signed = kFormat.lowest != 0;
  static constexpr bool is_iec559 = false;
  static constexpr bool has_infinity = kFormat.infinity != 0;
  static constexpr bool has_signaling_NaN = kFormat.signalingNan != 0;
  static constexpr int digits = kFormat.digits;
  static constexpr int digits10 = 0;
  static constexpr int max_digits10 = kFormat.maxDigits10;
  static constexpr int min_exponent = kFormat.minExponent;
  static constexpr int min_exponent10 = kFormat.minExponent10;
  static constexpr int max_exponent = kFormat.maxExponent;
  static constexpr int max_exponent10 = kFormat.maxExponent10;

  static constexpr Number(min)() { return fromBits(format().least); }
  static constexpr Number(max)() { return fromBits(format().most); }
  static constexpr Number lowest() { return fromBits(format().lowest); }
  static constexpr Number epsilon() { return fromBits(format().epsilon); }
  static constexpr Number round_error() { return fromBits(format().half); }
  static constexpr Number infinity() { return fromBits(format().infinity); }
  static constexpr Number quiet_NaN() { return fromBits(format().quietNan); }
  static constexpr Number signaling_NaN() { return fromBits(format().signalingNan); }
  static constexpr Number denorm_min() { return fromBits(format().leastSubnormal); }
};

}  // namespace hipshift
