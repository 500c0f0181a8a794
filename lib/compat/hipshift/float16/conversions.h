// CUDA's conversions and lane moves, for half and for bfloat16.
//
// HIP's ignore the rounding mode to and from integers (__half2int_rn truncates), and on the host from float.
#pragma once

#ifdef __cplusplus
#include <hipshift/float16/core.h>

#define HIPSHIFT_FLOAT16_FROM(name, mode, Scalar, Number)           \
  HIPSHIFT_CORRECT HIPSHIFT_HOST_DEVICE Scalar name(Number value) { \
    return hipshift::float16::convert<Scalar>(value, mode);         \
  }

#define HIPSHIFT_FLOAT16_TO(name, mode, Scalar, Integer)                          \
  HIPSHIFT_CORRECT HIPSHIFT_HOST_DEVICE Integer name(Scalar value) {              \
    return hipshift::toInteger<Integer>(hipshift::float16::toFloat(value), mode); \
  }

#define HIPSHIFT_FLOAT16_INTEGER(Scalar, word, Integer, integerWord)                       \
  HIPSHIFT_EACH_ROUNDING(HIPSHIFT_FLOAT16_FROM, __##integerWord##2##word, Scalar, Integer) \
  HIPSHIFT_EACH_ROUNDING(HIPSHIFT_FLOAT16_TO, __##word##2##integerWord, Scalar, Integer)

#define HIPSHIFT_FLOAT16_SUPPLY(Result, declarator, ...) \
  HIPSHIFT_SUPPLY HIPSHIFT_HOST_DEVICE Result declarator { return __VA_ARGS__; }

// `word` is the type's part of the names: half or bfloat16.
// clang-format off
#define HIPSHIFT_FLOAT16_CONVERSIONS(Scalar, Pair, word)                                                               \
  HIPSHIFT_EACH_ROUNDING(HIPSHIFT_FLOAT16_FROM, __float2##word, Scalar, float)                                         \
  HIPSHIFT_FLOAT16_FROM(__double2##word, hipshift::Rounding::kNearest, Scalar, double)                                 \
  HIPSHIFT_FLOAT16_INTEGER(Scalar, word, short, short)                                                                 \
  HIPSHIFT_FLOAT16_INTEGER(Scalar, word, unsigned short, ushort)                                                       \
  HIPSHIFT_FLOAT16_INTEGER(Scalar, word, int, int)                                                                     \
  HIPSHIFT_FLOAT16_INTEGER(Scalar, word, unsigned, uint)                                                               \
  HIPSHIFT_FLOAT16_INTEGER(Scalar, word, long long, ll)                                                                \
  HIPSHIFT_FLOAT16_INTEGER(Scalar, word, unsigned long long, ull)                                                      \
  HIPSHIFT_FLOAT16_TO(__##word##2char_rz, hipshift::Rounding::kZero, Scalar, signed char)                              \
  HIPSHIFT_FLOAT16_TO(__##word##2uchar_rz, hipshift::Rounding::kZero, Scalar, unsigned char)                           \
  HIPSHIFT_FLOAT16_SUPPLY(Scalar, __float2##word(float value), hipshift::float16::fromFloat<Scalar>(value))            \
  HIPSHIFT_FLOAT16_SUPPLY(float, __##word##2float(Scalar value), hipshift::float16::toFloat(value))                    \
  HIPSHIFT_FLOAT16_SUPPLY(short, __##word##_as_short(Scalar value), hipshift::bitCast<short>(value))                   \
  HIPSHIFT_FLOAT16_SUPPLY(unsigned short, __##word##_as_ushort(Scalar value), hipshift::float16::bitsOf(value))        \
  HIPSHIFT_FLOAT16_SUPPLY(Scalar, __short_as_##word(short bits), hipshift::bitCast<Scalar>(bits))                      \
  HIPSHIFT_FLOAT16_SUPPLY(Scalar, __ushort_as_##word(unsigned short bits), hipshift::bitCast<Scalar>(bits))            \
  HIPSHIFT_FLOAT16_SUPPLY(Pair, __floats2##word##2_rn(float low, float high),                                          \
                          Pair(__float2##word(low), __float2##word(high)))                                             \
  HIPSHIFT_FLOAT16_SUPPLY(Pair, __float2##word##2_rn(float value), __floats2##word##2_rn(value, value))                \
  HIPSHIFT_FLOAT16_SUPPLY(Pair, __float22##word##2_rn(float2 pair), __floats2##word##2_rn(pair.x, pair.y))             \
  HIPSHIFT_FLOAT16_SUPPLY(float, __low2float(Pair pair), __##word##2float(pair.x))                                     \
  HIPSHIFT_FLOAT16_SUPPLY(float, __high2float(Pair pair), __##word##2float(pair.y))                                    \
  HIPSHIFT_FLOAT16_SUPPLY(float2, __##word##22float2(Pair pair), make_float2(__low2float(pair), __high2float(pair)))   \
  HIPSHIFT_FLOAT16_SUPPLY(Pair, make_##word##2(Scalar low, Scalar high), Pair(low, high))                              \
  HIPSHIFT_FLOAT16_SUPPLY(Pair, __halves2##word##2(Scalar low, Scalar high), Pair(low, high))                          \
  HIPSHIFT_FLOAT16_SUPPLY(Pair, __##word##2##word##2(Scalar value), Pair(value, value))                                \
  HIPSHIFT_FLOAT16_SUPPLY(Scalar, __low2##word(Pair pair), pair.x)                                                     \
  HIPSHIFT_FLOAT16_SUPPLY(Scalar, __high2##word(Pair pair), pair.y)                                                    \
  HIPSHIFT_FLOAT16_SUPPLY(Pair, __low2##word##2(Pair pair), Pair(pair.x, pair.x))                                      \
  HIPSHIFT_FLOAT16_SUPPLY(Pair, __high2##word##2(Pair pair), Pair(pair.y, pair.y))                                     \
  HIPSHIFT_FLOAT16_SUPPLY(Pair, __lows2##word##2(Pair left, Pair right), Pair(left.x, right.x))                        \
  HIPSHIFT_FLOAT16_SUPPLY(Pair, __highs2##word##2(Pair left, Pair right), Pair(left.y, right.y))                       \
  HIPSHIFT_FLOAT16_SUPPLY(Pair, __lowhigh2highlow(Pair pair), Pair(pair.y, pair.x))
// clang-format on

#endif  // __cplusplus
