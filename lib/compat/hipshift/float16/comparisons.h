// CUDA's comparisons, for half and for bfloat16.
//
// HIP's differ on NaN (__hne, the unordered forms of pairs), and some of its bfloat16 pairs compare the wrong lanes.
#pragma once

#ifdef __cplusplus
#include <hipshift/float16/core.h>

// One relation as a bool, a pair of 1.0 and 0.0, a mask of 16 bits a lane, and a bool for both lanes.
#define HIPSHIFT_FLOAT16_RELATION(Scalar, Pair, relation, holds)                                                  \
  HIPSHIFT_CORRECT HIPSHIFT_HOST_DEVICE bool __h##relation(Scalar first, Scalar second) {                         \
    const float left = hipshift::float16::toFloat(first), right = hipshift::float16::toFloat(second);             \
    return holds;                                                                                                 \
  }                                                                                                               \
  HIPSHIFT_CORRECT HIPSHIFT_HOST_DEVICE Pair __h##relation##2(Pair left, Pair right) {                            \
    return hipshift::float16::truthPair<Pair>(__h##relation(left.x, right.x), __h##relation(left.y, right.y));    \
  }                                                                                                               \
  HIPSHIFT_SUPPLY HIPSHIFT_HOST_DEVICE unsigned __h##relation##2_mask(Pair left, Pair right) {                    \
    return (__h##relation(left.x, right.x) ? 0xffffU : 0U) | (__h##relation(left.y, right.y) ? 0xffff0000U : 0U); \
  }                                                                                                               \
  HIPSHIFT_CORRECT HIPSHIFT_HOST_DEVICE bool __hb##relation##2(Pair left, Pair right) {                           \
    return __h##relation(left.x, right.x) && __h##relation(left.y, right.y);                                      \
  }

#define HIPSHIFT_FLOAT16_COMPARISONS(Scalar, Pair)                                                                    \
  HIPSHIFT_FLOAT16_RELATION(Scalar, Pair, eq, left == right)                                                          \
  HIPSHIFT_FLOAT16_RELATION(Scalar, Pair, ne, __builtin_islessgreater(left, right))                                   \
  HIPSHIFT_FLOAT16_RELATION(Scalar, Pair, lt, left < right)                                                           \
  HIPSHIFT_FLOAT16_RELATION(Scalar, Pair, le, left <= right)                                                          \
  HIPSHIFT_FLOAT16_RELATION(Scalar, Pair, gt, left > right)                                                           \
  HIPSHIFT_FLOAT16_RELATION(Scalar, Pair, ge, left >= right)                                                          \
  HIPSHIFT_FLOAT16_RELATION(Scalar, Pair, equ, !__builtin_islessgreater(left, right))                                 \
  HIPSHIFT_FLOAT16_RELATION(Scalar, Pair, neu, left != right)                                                         \
  HIPSHIFT_FLOAT16_RELATION(Scalar, Pair, ltu, !(left >= right))                                                      \
  HIPSHIFT_FLOAT16_RELATION(Scalar, Pair, leu, !(left > right))                                                       \
  HIPSHIFT_FLOAT16_RELATION(Scalar, Pair, gtu, !(left <= right))                                                      \
  HIPSHIFT_FLOAT16_RELATION(Scalar, Pair, geu, !(left < right))                                                       \
  HIPSHIFT_CORRECT HIPSHIFT_HOST_DEVICE int __hisinf(Scalar value) { return hipshift::float16::infinitySign(value); } \
  HIPSHIFT_CORRECT HIPSHIFT_HOST_DEVICE bool __hisnan(Scalar value) { return __hneu(value, value); }                  \
  HIPSHIFT_CORRECT HIPSHIFT_HOST_DEVICE Pair __hisnan2(Pair pair) { return __hneu2(pair, pair); }

namespace hipshift {
namespace float16 {

template <class Pair>
HIPSHIFT_HOST_DEVICE Pair truthPair(bool low, bool high) {
  using Format = typename Traits<Pair>::Format;
  constexpr std::uint32_t kOne = Format::kBias << Format::kFractionBits;
  return bitCast<Pair>((low ? kOne : 0U) | (high ? kOne << 16U : 0U));
}

}  // namespace float16
}  // namespace hipshift

#endif  // __cplusplus
