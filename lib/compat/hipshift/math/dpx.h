// CUDA's DPX functions, the fused minima and maxima of dynamic programming.
#pragma once

#if defined(__cplusplus) && defined(__HIP__)
#include <hipshift/math/rounding.h>

namespace hipshift {
namespace dpx {

using Shorts = short __attribute__((ext_vector_type(2)));
using UnsignedShorts = unsigned short __attribute__((ext_vector_type(2)));

}  // namespace dpx
}  // namespace hipshift

// `Word` is the type of the parameters and `Lanes` how they are read; sums wrap, so they are made as `Wrapping`.
#define HIPSHIFT_EXTREME(which, Word, Lanes, left, right) \
  hipshift::bitCast<Word>(                                \
      __builtin_elementwise_##which(hipshift::bitCast<Lanes>(left), hipshift::bitCast<Lanes>(right)))

#define HIPSHIFT_FUSED(which, type, Word, Lanes, Wrapping)                                                   \
  HIPSHIFT_SUPPLY HIPSHIFT_HOST_DEVICE Word __vi##which##3_##type(Word first, Word second, Word third) {     \
    return HIPSHIFT_EXTREME(which, Word, Lanes, HIPSHIFT_EXTREME(which, Word, Lanes, first, second), third); \
  }                                                                                                          \
  HIPSHIFT_SUPPLY HIPSHIFT_HOST_DEVICE Word __viadd##which##_##type(Word first, Word second, Word third) {   \
    const Wrapping sum = hipshift::bitCast<Wrapping>(first) + hipshift::bitCast<Wrapping>(second);           \
    return HIPSHIFT_EXTREME(which, Word, Lanes, sum, third);                                                 \
  }

#define HIPSHIFT_RELU(which, type, Word, Lanes)                                                                   \
  HIPSHIFT_SUPPLY HIPSHIFT_HOST_DEVICE Word __vi##which##_##type##_relu(Word first, Word second) {                \
    return HIPSHIFT_EXTREME(max, Word, Lanes, HIPSHIFT_EXTREME(which, Word, Lanes, first, second), 0);            \
  }                                                                                                               \
  HIPSHIFT_SUPPLY HIPSHIFT_HOST_DEVICE Word __vi##which##3_##type##_relu(Word first, Word second, Word third) {   \
    return HIPSHIFT_EXTREME(max, Word, Lanes, __vi##which##3_##type(first, second, third), 0);                    \
  }                                                                                                               \
  HIPSHIFT_SUPPLY HIPSHIFT_HOST_DEVICE Word __viadd##which##_##type##_relu(Word first, Word second, Word third) { \
    return HIPSHIFT_EXTREME(max, Word, Lanes, __viadd##which##_##type(first, second, third), 0);                  \
  }

// These also report where the first operand was chosen.
#define HIPSHIFT_REPORTING(which, sign, Word, Lanes)                                                               \
  HIPSHIFT_SUPPLY HIPSHIFT_HOST_DEVICE Word __vib##which##_##sign##32(Word first, Word second, bool* isFirst) {    \
    const Word result = __builtin_elementwise_##which(first, second);                                              \
    *isFirst = result == first;                                                                                    \
    return result;                                                                                                 \
  }                                                                                                                \
  HIPSHIFT_SUPPLY HIPSHIFT_HOST_DEVICE unsigned __vib##which##_##sign##16x2(unsigned first, unsigned second,       \
                                                                            bool* highIsFirst, bool* lowIsFirst) { \
    const unsigned result = HIPSHIFT_EXTREME(which, unsigned, Lanes, first, second);                               \
    *highIsFirst = (result ^ first) >> 16U == 0;                                                                   \
    *lowIsFirst = (result ^ first) << 16U == 0;                                                                    \
    return result;                                                                                                 \
  }

#define HIPSHIFT_DPX(which)                                                                            \
  HIPSHIFT_FUSED(which, s32, int, int, unsigned)                                                       \
  HIPSHIFT_FUSED(which, u32, unsigned, unsigned, unsigned)                                             \
  HIPSHIFT_FUSED(which, s16x2, unsigned, hipshift::dpx::Shorts, hipshift::dpx::UnsignedShorts)         \
  HIPSHIFT_FUSED(which, u16x2, unsigned, hipshift::dpx::UnsignedShorts, hipshift::dpx::UnsignedShorts) \
  HIPSHIFT_RELU(which, s32, int, int)                                                                  \
  HIPSHIFT_RELU(which, s16x2, unsigned, hipshift::dpx::Shorts)                                         \
  HIPSHIFT_REPORTING(which, s, int, hipshift::dpx::Shorts)                                             \
  HIPSHIFT_REPORTING(which, u, unsigned, hipshift::dpx::UnsignedShorts)

HIPSHIFT_DPX(min)
HIPSHIFT_DPX(max)

#undef HIPSHIFT_EXTREME
#undef HIPSHIFT_FUSED
#undef HIPSHIFT_RELU
#undef HIPSHIFT_REPORTING
#undef HIPSHIFT_DPX

#endif  // __cplusplus && __HIP__
