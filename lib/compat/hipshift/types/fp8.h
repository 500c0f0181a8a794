// Stands for <cuda_fp8.h>: the 8-bit floats with NVIDIA's bits and range on every GPU, and under a host compiler.
//
// ROCm's own types will not do. On gfx942 they are the "fnuz" formats, with another bias and a largest E4M3 of 240, and
// their header needs a HIP compiler.
#pragma once

// Stands for the CUDA header's include guard, which programs test.
#define HIPSHIFT_HAS_FP8

#ifdef __cplusplus
#include <hipshift/types/fp8_codecs.h>

namespace hipshift {
namespace fp8 {

template <class Codec>
struct Scalar {
  Scalar() = default;
  HIPSHIFT_HOST_DEVICE explicit Scalar(float value) : __x(Codec::encode(value)) {}
  HIPSHIFT_HOST_DEVICE explicit Scalar(double value) : __x(Codec::encode(value)) {}
  HIPSHIFT_HOST_DEVICE explicit Scalar(__half value) : __x(Codec::encode(exact(value))) {}
  HIPSHIFT_HOST_DEVICE explicit Scalar(__hip_bfloat16 value) : __x(Codec::encode(exact(value))) {}
  template <class Integer, std::enable_if_t<std::is_integral<Integer>::value, int> = 0>
  HIPSHIFT_HOST_DEVICE explicit Scalar(Integer value) : __x(Codec::encode(value)) {}

  HIPSHIFT_HOST_DEVICE explicit operator float() const { return Codec::decode(__x); }
  HIPSHIFT_HOST_DEVICE explicit operator double() const { return Codec::decode(__x); }
  HIPSHIFT_HOST_DEVICE explicit operator __half() const { return __float2half(Codec::decode(__x)); }
  HIPSHIFT_HOST_DEVICE explicit operator __hip_bfloat16() const { return __float2bfloat16(Codec::decode(__x)); }
  HIPSHIFT_HOST_DEVICE explicit operator bool() const { return Codec::decode(__x) != 0.0F; }
  template <class Integer, std::enable_if_t<std::is_integral<Integer>::value, int> = 0>
  HIPSHIFT_HOST_DEVICE explicit operator Integer() const {
    return toInteger<Integer>(Codec::decode(__x), Rounding::kZero);
  }

  hipshift_fp8_storage_t __x;
};

template <class Codec>
struct Two {
  Two() = default;
  HIPSHIFT_HOST_DEVICE explicit Two(float2 pair) : __x(encodePair<Codec>(pair)) {}
  HIPSHIFT_HOST_DEVICE explicit Two(double2 pair) : __x(encodePair<Codec>(pair)) {}
  HIPSHIFT_HOST_DEVICE explicit Two(__half2 pair) : __x(encodePair<Codec>(pair)) {}
  HIPSHIFT_HOST_DEVICE explicit Two(__hip_bfloat162 pair) : __x(encodePair<Codec>(pair)) {}

  HIPSHIFT_HOST_DEVICE explicit operator float2() const { return make_float2(lane(0), lane(1)); }
  HIPSHIFT_HOST_DEVICE explicit operator __half2() const { return __floats2half2_rn(lane(0), lane(1)); }
  HIPSHIFT_HOST_DEVICE explicit operator __hip_bfloat162() const { return __floats2bfloat162_rn(lane(0), lane(1)); }

  hipshift_fp8x2_storage_t __x;

 private:
  HIPSHIFT_HOST_DEVICE float lane(unsigned index) const {
    return Codec::decode(static_cast<unsigned char>(__x >> 8 * index));
  }
};

template <class Codec>
struct Four {
  Four() = default;
  HIPSHIFT_HOST_DEVICE explicit Four(__half2 low, __half2 high) : __x(join(low, high)) {}
  HIPSHIFT_HOST_DEVICE explicit Four(__hip_bfloat162 low, __hip_bfloat162 high) : __x(join(low, high)) {}
  // float4 or one of the double4 types.
  template <class Vector, class Element = decltype(std::declval<Vector>().w)>
  HIPSHIFT_HOST_DEVICE explicit Four(const Vector& vector)
      : __x(join(Couple<Element>{vector.x, vector.y}, Couple<Element>{vector.z, vector.w})) {}

  HIPSHIFT_HOST_DEVICE explicit operator float4() const { return make_float4(lane(0), lane(1), lane(2), lane(3)); }

  hipshift_fp8x4_storage_t __x;

 private:
  template <class Element>
  struct Couple {
    Element x, y;
  };
  template <class Pair>
  static HIPSHIFT_HOST_DEVICE unsigned join(const Pair& low, const Pair& high) {
    return encodePair<Codec>(low) | unsigned{encodePair<Codec>(high)} << 16U;
  }
  HIPSHIFT_HOST_DEVICE float lane(unsigned index) const {
    return Codec::decode(static_cast<unsigned char>(__x >> 8 * index));
  }
};

}  // namespace fp8
}  // namespace hipshift

// Structs rather than aliases, since programs declare them ahead.
#define HIPSHIFT_TYPES(format, Codec)                                          \
  struct hipshift_fp8_##format : hipshift::fp8::Scalar<hipshift::fp8::Codec> { \
    using Scalar::Scalar;                                                      \
  };                                                                           \
  struct hipshift_fp8x2_##format : hipshift::fp8::Two<hipshift::fp8::Codec> {  \
    using Two::Two;                                                            \
  };                                                                           \
  struct hipshift_fp8x4_##format : hipshift::fp8::Four<hipshift::fp8::Codec> { \
    using Four::Four;                                                          \
  };

HIPSHIFT_TYPES(e4m3, FloatCodec<hipshift::E4M3>)
HIPSHIFT_TYPES(e5m2, FloatCodec<hipshift::E5M2>)
HIPSHIFT_TYPES(e8m0, ScaleCodec)

// `Source` is the parameter and `Value` what it converts to; `Choice` is the third parameter.
#define HIPSHIFT_ENCODERS(name, Source, Value, pairName, SourcePair, Pair, Codec, Choice)                           \
  HIPSHIFT_HOST_DEVICE hipshift_fp8_storage_t hipshift_cvt_##name(Source value, hipshift_saturation_t saturation,   \
                                                                  Choice choice) {                                  \
    return hipshift::fp8::Codec::encode(hipshift::fp8::exact(hipshift::bitCast<Value>(value)), saturation, choice); \
  }                                                                                                                 \
  HIPSHIFT_HOST_DEVICE hipshift_fp8x2_storage_t hipshift_cvt_##pairName(                                            \
      SourcePair pair, hipshift_saturation_t saturation, Choice choice) {                                           \
    return hipshift::fp8::encodePair<hipshift::fp8::Codec>(hipshift::bitCast<Pair>(pair), saturation, choice);      \
  }

HIPSHIFT_ENCODERS(float_to_fp8, float, float, float2_to_fp8x2, float2, float2, ChosenCodec,
                  hipshift_fp8_interpretation_t)
HIPSHIFT_ENCODERS(double_to_fp8, double, double, double2_to_fp8x2, double2, double2, ChosenCodec,
                  hipshift_fp8_interpretation_t)
HIPSHIFT_ENCODERS(halfraw_to_fp8, __half_raw, __half, halfraw2_to_fp8x2, hipshift_half2_raw, __half2, ChosenCodec,
                  hipshift_fp8_interpretation_t)
HIPSHIFT_ENCODERS(bfloat16raw_to_fp8, __hip_bfloat16_raw, __hip_bfloat16, bfloat16raw2_to_fp8x2, __hip_bfloat162_raw,
                  __hip_bfloat162, ChosenCodec, hipshift_fp8_interpretation_t)
HIPSHIFT_ENCODERS(float_to_e8m0, float, float, float2_to_e8m0x2, float2, float2, ScaleCodec, hipshiftRoundMode)
HIPSHIFT_ENCODERS(double_to_e8m0, double, double, double2_to_e8m0x2, double2, double2, ScaleCodec, hipshiftRoundMode)
HIPSHIFT_ENCODERS(bfloat16raw_to_e8m0, __hip_bfloat16_raw, __hip_bfloat16, bfloat162raw_to_e8m0x2, __hip_bfloat162_raw,
                  __hip_bfloat162, ScaleCodec, hipshiftRoundMode)

#undef HIPSHIFT_TYPES
#undef HIPSHIFT_ENCODERS

HIPSHIFT_HOST_DEVICE __half_raw hipshift_cvt_fp8_to_halfraw(hipshift_fp8_storage_t bits,
                                                            hipshift_fp8_interpretation_t format) {
  return __float2half(format == HIPSHIFT_E4M3 ? hipshift::fp8::valueOfByte<hipshift::E4M3>(bits)
                                              : hipshift::fp8::valueOfByte<hipshift::E5M2>(bits));
}

HIPSHIFT_HOST_DEVICE hipshift_half2_raw hipshift_cvt_fp8x2_to_halfraw2(hipshift_fp8x2_storage_t bits,
                                                                       hipshift_fp8_interpretation_t format) {
  return {hipshift_cvt_fp8_to_halfraw(bits & 0xffU, format).x, hipshift_cvt_fp8_to_halfraw(bits >> 8U, format).x};
}

HIPSHIFT_HOST_DEVICE __hip_bfloat16_raw hipshift_cvt_e8m0_to_bf16raw(hipshift_fp8_storage_t bits) {
  return {static_cast<unsigned short>(hipshift::bitCast<unsigned>(hipshift::fp8::ScaleCodec::decode(bits)) >> 16U)};
}

HIPSHIFT_HOST_DEVICE __hip_bfloat162_raw hipshift_cvt_e8m0x2_to_bf162raw(hipshift_fp8x2_storage_t bits) {
  return {hipshift_cvt_e8m0_to_bf16raw(bits & 0xffU).x, hipshift_cvt_e8m0_to_bf16raw(bits >> 8U).x};
}

#endif  // __cplusplus
