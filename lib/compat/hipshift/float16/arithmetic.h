// CUDA's arithmetic, for half and for bfloat16.
//
// Operations are written in float. For half, the compiler narrows them back to the GPU's 16-bit instructions.
#pragma once

#ifdef __cplusplus
#include <hipshift/float16/core.h>

// `rank` is HIPSHIFT_SUPPLY or HIPSHIFT_CORRECT; `result` is a float made of `left` and `right`.
#define HIPSHIFT_FLOAT16_BINARY(rank, Scalar, Pair, name, pairName, result)                           \
  rank HIPSHIFT_HOST_DEVICE Scalar name(Scalar first, Scalar second) {                                \
    const float left = hipshift::float16::toFloat(first), right = hipshift::float16::toFloat(second); \
    return hipshift::float16::fromFloat<Scalar>(result);                                              \
  }                                                                                                   \
  rank HIPSHIFT_HOST_DEVICE Pair pairName(Pair left, Pair right) {                                    \
    return Pair(name(left.x, right.x), name(left.y, right.y));                                        \
  }

// Plain, never fused (_rn) and clamped to [0, 1] (_sat). HIP's _sat lets NaN through.
#define HIPSHIFT_FLOAT16_BASIC(Scalar, Pair, name, result)                                                 \
  HIPSHIFT_FLOAT16_BINARY(HIPSHIFT_SUPPLY, Scalar, Pair, name, name##2, hipshift::float16::result)         \
  HIPSHIFT_FLOAT16_BINARY(HIPSHIFT_SUPPLY, Scalar, Pair, name##_rn, name##2_rn, hipshift::float16::result) \
  HIPSHIFT_FLOAT16_BINARY(HIPSHIFT_CORRECT, Scalar, Pair, name##_sat, name##2_sat,                         \
                          hipshift::clampToUnit(hipshift::float16::result))

#define HIPSHIFT_FLOAT16_EXTREME(Scalar, Pair, name, choose)                                                     \
  HIPSHIFT_FLOAT16_BINARY(HIPSHIFT_CORRECT, Scalar, Pair, name, name##2, hipshift::float16::choose(left, right)) \
  HIPSHIFT_FLOAT16_BINARY(HIPSHIFT_CORRECT, Scalar, Pair, name##_nan, name##2_nan,                               \
                          __builtin_isunordered(left, right) ? left + right : hipshift::float16::choose(left, right))

// NOLINTBEGIN(bugprone-macro-parentheses): `change` is an operator and its operand
#define HIPSHIFT_FLOAT16_SIGN(Scalar, Pair, name, change)                                                  \
  HIPSHIFT_SUPPLY HIPSHIFT_HOST_DEVICE Scalar name(Scalar value) {                                         \
    return hipshift::bitCast<Scalar>(static_cast<std::uint16_t>(hipshift::float16::bitsOf(value) change)); \
  }                                                                                                        \
  HIPSHIFT_SUPPLY HIPSHIFT_HOST_DEVICE Pair name##2(Pair pair) { return Pair(name(pair.x), name(pair.y)); }
// NOLINTEND(bugprone-macro-parentheses)

#define HIPSHIFT_FLOAT16_ARITHMETIC(Scalar, Pair)                                       \
  HIPSHIFT_FLOAT16_BASIC(Scalar, Pair, __hadd, sum(left, right))                        \
  HIPSHIFT_FLOAT16_BASIC(Scalar, Pair, __hsub, sum(left, -right))                       \
  HIPSHIFT_FLOAT16_BASIC(Scalar, Pair, __hmul, product(left, right))                    \
  HIPSHIFT_FLOAT16_BINARY(HIPSHIFT_SUPPLY, Scalar, Pair, __hdiv, __h2div, left / right) \
  HIPSHIFT_FLOAT16_EXTREME(Scalar, Pair, __hmax, larger)                                \
  HIPSHIFT_FLOAT16_EXTREME(Scalar, Pair, __hmin, smaller)                               \
  HIPSHIFT_FLOAT16_SIGN(Scalar, Pair, __habs, &0x7fffU)                                 \
  HIPSHIFT_FLOAT16_SIGN(Scalar, Pair, __hneg, ^0x8000U)

// __hfma with `result`, a float made of `value`, applied afterwards.
#define HIPSHIFT_FLOAT16_FMA(rank, Scalar, Pair, suffix, result)                                       \
  rank HIPSHIFT_DEVICE Scalar __hfma##suffix(Scalar left, Scalar right, Scalar addend) {               \
    const float value = hipshift::float16::toFloat(__hfma(left, right, addend));                       \
    return hipshift::float16::fromFloat<Scalar>(result);                                               \
  }                                                                                                    \
  rank HIPSHIFT_DEVICE Pair __hfma2##suffix(Pair left, Pair right, Pair addend) {                      \
    return Pair(__hfma##suffix(left.x, right.x, addend.x), __hfma##suffix(left.y, right.y, addend.y)); \
  }

#define HIPSHIFT_FLOAT16_TANH(Scalar, Pair, suffix)                                        \
  HIPSHIFT_SUPPLY HIPSHIFT_DEVICE Scalar htanh##suffix(Scalar value) {                     \
    return hipshift::float16::fromFloat<Scalar>(tanhf(hipshift::float16::toFloat(value))); \
  }                                                                                        \
  HIPSHIFT_SUPPLY HIPSHIFT_DEVICE Pair h2tanh##suffix(Pair pair) {                         \
    return Pair(htanh##suffix(pair.x), htanh##suffix(pair.y));                             \
  }

// What CUDA has on the device only. __hcmadd reads each pair as a complex number.
#define HIPSHIFT_FLOAT16_DEVICE_ARITHMETIC(Scalar, Pair)                                   \
  HIPSHIFT_FLOAT16_FMA(HIPSHIFT_CORRECT, Scalar, Pair, _sat, hipshift::clampToUnit(value)) \
  HIPSHIFT_FLOAT16_FMA(HIPSHIFT_SUPPLY, Scalar, Pair, _relu, value <= 0.0F ? 0.0F : value) \
  HIPSHIFT_FLOAT16_TANH(Scalar, Pair, )                                                    \
  HIPSHIFT_FLOAT16_TANH(Scalar, Pair, _approx)                                             \
  HIPSHIFT_SUPPLY HIPSHIFT_DEVICE Pair __hcmadd(Pair left, Pair right, Pair addend) {      \
    return __hfma2(Pair(__hneg(left.y), left.y), Pair(right.y, right.x),                   \
                   __hfma2(Pair(left.x, left.x), right, addend));                          \
  }

#endif  // __cplusplus
