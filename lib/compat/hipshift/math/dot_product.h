// __dp4a and __dp2a: dot products of packed integers, added to a third operand. The sum wraps.
#pragma once

#if defined(__cplusplus) && defined(__HIP__)
#include <hipshift/math/simd.h>

namespace hipshift {
namespace simd {

// The lanes of `left` times as many bytes of `right`, from `firstByte` on.
template <class Lane, class Byte, class Word>
HIPSHIFT_DEVICE Word dot(Word left, Word right, Word addend, int firstByte) {
  const auto lanes = Lanes<Lane>::unpack(static_cast<unsigned>(left));
  const auto bytes = Lanes<Byte>::unpack(static_cast<unsigned>(right));
  auto sum = static_cast<unsigned>(addend);
  for (int index = 0; index < Lanes<Lane>::kCount; ++index)
    sum += static_cast<unsigned>(lanes[index] * bytes[firstByte + index]);
  return static_cast<Word>(sum);
}

}  // namespace simd
}  // namespace hipshift

HIPSHIFT_SUPPLY HIPSHIFT_DEVICE int __dp4a(int left, int right, int addend) {
#if defined(__HIP_DEVICE_COMPILE__) && __has_builtin(__builtin_amdgcn_sdot4)
  return __builtin_amdgcn_sdot4(left, right, addend, false);
#elif defined(__HIP_DEVICE_COMPILE__) && __has_builtin(__builtin_amdgcn_sudot4)
  return __builtin_amdgcn_sudot4(true, left, true, right, addend, false);
#else
  return hipshift::simd::dot<signed char, signed char>(left, right, addend, 0);
#endif
}

HIPSHIFT_SUPPLY HIPSHIFT_DEVICE unsigned __dp4a(unsigned left, unsigned right, unsigned addend) {
#if defined(__HIP_DEVICE_COMPILE__) && __has_builtin(__builtin_amdgcn_udot4)
  return __builtin_amdgcn_udot4(left, right, addend, false);
#else
  return hipshift::simd::dot<unsigned char, unsigned char>(left, right, addend, 0);
#endif
}

#define HIPSHIFT_ON_VECTORS(name, Word, Left, Right)                                    \
  HIPSHIFT_SUPPLY HIPSHIFT_DEVICE Word name(Left left, Right right, Word addend) {      \
    return name(hipshift::bitCast<Word>(left), hipshift::bitCast<Word>(right), addend); \
  }

#define HIPSHIFT_DP2A(name, firstByte)                                                            \
  HIPSHIFT_SUPPLY HIPSHIFT_DEVICE int name(int left, int right, int addend) {                     \
    return hipshift::simd::dot<short, signed char>(left, right, addend, firstByte);               \
  }                                                                                               \
  HIPSHIFT_SUPPLY HIPSHIFT_DEVICE unsigned name(unsigned left, unsigned right, unsigned addend) { \
    return hipshift::simd::dot<unsigned short, unsigned char>(left, right, addend, firstByte);    \
  }                                                                                               \
  HIPSHIFT_ON_VECTORS(name, int, short2, char4)                                                   \
  HIPSHIFT_ON_VECTORS(name, unsigned, ushort2, uchar4)

HIPSHIFT_ON_VECTORS(__dp4a, int, char4, char4)
HIPSHIFT_ON_VECTORS(__dp4a, unsigned, uchar4, uchar4)
HIPSHIFT_DP2A(__dp2a_lo, 0)
HIPSHIFT_DP2A(__dp2a_hi, 2)

#undef HIPSHIFT_ON_VECTORS
#undef HIPSHIFT_DP2A

#endif  // __cplusplus && __HIP__
