// Eight 4-bit levels in a word, as four pairs. Pair p has bits 4 * p and 16 + 4 * p on, so that a shift and a mask put
// both levels into the mantissas of two 16-bit floats. A level of 0..15 stands for -8..7.
#pragma once

#include <cstdint>
#include <cstring>

#include "ptx.cuh"

namespace nibbles {

constexpr int kPairsPerWord = 4;
constexpr int kZeroLevel = 8;

// The bits of the float whose last place is worth 1: 1024 in fp16, 128 in bf16.
constexpr uint32_t kHalfUnit = 0x6400;
constexpr uint32_t kBfloat16Unit = 0x4300;

template <class To, class From>
__device__ inline To bitCast(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy(static_cast<void*>(&to), &from, sizeof to);
  return to;
}

__device__ inline uint32_t encodePair(uint32_t first, uint32_t second, int pair) {
  return ((first & 0xf) | (second & 0xf) << 16) << 4 * pair;
}

__device__ inline uchar2 decodePair(uint32_t word, int pair) {
  return make_uchar2(word >> 4 * pair & 0xf, word >> (16 + 4 * pair) & 0xf);
}

// A pair as two floats of -8..7, with no conversion instruction: (unit + level) - (unit + 8), which is exact.
template <class FloatPair, uint32_t kUnit>
__device__ inline FloatPair decodeSignedPair(uint32_t word, int pair) {
  constexpr uint32_t kBoth = 0x00010001;
  const uint32_t biased = maskAndSet(word >> 4 * pair, 0xf * kBoth, kUnit * kBoth);
  return __hsub2(bitCast<FloatPair>(biased), bitCast<FloatPair>((kUnit + kZeroLevel) * kBoth));
}

}  // namespace nibbles
