// CUDA's SIMD intrinsics: a 32-bit word as two halfwords or four bytes.
//
// Each is written on lanes widened to int, where nothing overflows. The compiler narrows that to the GPU's packed
// instructions where it has them.
#pragma once

#if defined(__cplusplus) && defined(__HIP__)
#include <hipshift/math/rounding.h>

namespace hipshift {
namespace simd {

template <class Lane>
struct Lanes {
  static constexpr int kCount = 4 / sizeof(Lane);
  static constexpr int kLeast = (std::numeric_limits<Lane>::min)();
  static constexpr int kMost = (std::numeric_limits<Lane>::max)();
  using Packed = Lane __attribute__((ext_vector_type(kCount)));
  using Wide = int __attribute__((ext_vector_type(kCount)));

  static HIPSHIFT_HOST_DEVICE Wide unpack(unsigned word) {
    return __builtin_convertvector(bitCast<Packed>(word), Wide);
  }
  static HIPSHIFT_HOST_DEVICE unsigned pack(Wide lanes) {
    return bitCast<unsigned>(__builtin_convertvector(lanes, Packed));
  }
  static HIPSHIFT_HOST_DEVICE Wide saturate(Wide lanes) {
    return __builtin_elementwise_min(__builtin_elementwise_max(lanes, Wide(kLeast)), Wide(kMost));
  }
};

}  // namespace simd
}  // namespace hipshift

// `result` is made of the unpacked `left` and `right`. A comparison gives -1 or 0.
#define HIPSHIFT_SIMD(name, Lane, result)                                          \
  HIPSHIFT_SUPPLY HIPSHIFT_DEVICE unsigned name(unsigned first, unsigned second) { \
    using Lanes = hipshift::simd::Lanes<Lane>;                                     \
    const Lanes::Wide left = Lanes::unpack(first), right = Lanes::unpack(second);  \
    return Lanes::pack(result);                                                    \
  }

#define HIPSHIFT_COMPARE(suffix, Lane, relation)           \
  HIPSHIFT_SIMD(__vcmp##suffix, Lane, left relation right) \
  HIPSHIFT_SIMD(__vset##suffix, Lane, -(left relation right))

// `sign` is s or u.
// clang-format off
#define HIPSHIFT_SIGNEDNESS(sign, count, Lane)                                                   \
  HIPSHIFT_SIMD(__vadd##sign##s##count, Lane, Lanes::saturate(left + right))                     \
  HIPSHIFT_SIMD(__vsub##sign##s##count, Lane, Lanes::saturate(left - right))                     \
  HIPSHIFT_SIMD(__vavg##sign##count, Lane, (left + right - (left + right >= 0)) >> 1)            \
  HIPSHIFT_SIMD(__vmax##sign##count, Lane, __builtin_elementwise_max(left, right))               \
  HIPSHIFT_SIMD(__vmin##sign##count, Lane, __builtin_elementwise_min(left, right))               \
  HIPSHIFT_SIMD(__vabsdiff##sign##count, Lane, __builtin_elementwise_abs(left - right))          \
  HIPSHIFT_COMPARE(lt##sign##count, Lane, <)                                                     \
  HIPSHIFT_COMPARE(le##sign##count, Lane, <=)                                                    \
  HIPSHIFT_COMPARE(gt##sign##count, Lane, >)                                                     \
  HIPSHIFT_COMPARE(ge##sign##count, Lane, >=)

#define HIPSHIFT_WIDTH(count, Signed, Unsigned)                                                                   \
  HIPSHIFT_SIGNEDNESS(s, count, Signed)                                                                           \
  HIPSHIFT_SIGNEDNESS(u, count, Unsigned)                                                                         \
  HIPSHIFT_COMPARE(eq##count, Unsigned, ==)                                                                       \
  HIPSHIFT_COMPARE(ne##count, Unsigned, !=)                                                                       \
  HIPSHIFT_SIMD(__vhaddu##count, Unsigned, (left + right) >> 1)                                                   \
  HIPSHIFT_SUPPLY HIPSHIFT_DEVICE unsigned __vneg##count(unsigned word) { return __vsub##count(0U, word); }       \
  HIPSHIFT_SUPPLY HIPSHIFT_DEVICE unsigned __vnegss##count(unsigned word) { return __vsubss##count(0U, word); }   \
  HIPSHIFT_SUPPLY HIPSHIFT_DEVICE unsigned __vabs##count(unsigned word) { return __vabsdiffs##count(word, 0U); }  \
  HIPSHIFT_SUPPLY HIPSHIFT_DEVICE unsigned __vabsss##count(unsigned word) {                                       \
    return __vmaxs##count(word, __vnegss##count(word));                                                           \
  }
// clang-format on

HIPSHIFT_SIMD(__vadd2, unsigned short, left + right)
HIPSHIFT_SIMD(__vsub2, unsigned short, left - right)

// There are no packed byte instructions. Setting each byte's top bit aside keeps carries within their byte.
HIPSHIFT_SUPPLY HIPSHIFT_DEVICE unsigned __vadd4(unsigned left, unsigned right) {
  return ((left & 0x7f7f7f7fU) + (right & 0x7f7f7f7fU)) ^ ((left ^ right) & 0x80808080U);
}

HIPSHIFT_SUPPLY HIPSHIFT_DEVICE unsigned __vsub4(unsigned left, unsigned right) {
  return ((left | 0x80808080U) - (right & 0x7f7f7f7fU)) ^ (~(left ^ right) & 0x80808080U);
}

HIPSHIFT_WIDTH(2, short, unsigned short)
HIPSHIFT_WIDTH(4, signed char, unsigned char)

// Flipping the sign bits turns signed lanes into unsigned ones that lie as far apart.
HIPSHIFT_SUPPLY HIPSHIFT_DEVICE unsigned __vsadu2(unsigned left, unsigned right) {
  return __builtin_amdgcn_sad_u16(left, right, 0);
}
HIPSHIFT_SUPPLY HIPSHIFT_DEVICE unsigned __vsadu4(unsigned left, unsigned right) {
  return __builtin_amdgcn_sad_u8(left, right, 0);
}
HIPSHIFT_SUPPLY HIPSHIFT_DEVICE unsigned __vsads2(unsigned left, unsigned right) {
  return __vsadu2(left ^ 0x80008000U, right ^ 0x80008000U);
}
HIPSHIFT_SUPPLY HIPSHIFT_DEVICE unsigned __vsads4(unsigned left, unsigned right) {
  return __vsadu4(left ^ 0x80808080U, right ^ 0x80808080U);
}

#undef HIPSHIFT_SIMD
#undef HIPSHIFT_COMPARE
#undef HIPSHIFT_SIGNEDNESS
#undef HIPSHIFT_WIDTH

#endif  // __cplusplus && __HIP__
