// The operands of the sweep: every pair of 32 edge values, then seeded random ones.
#pragma once
#include <cmath>
#include <cstdint>
#include <cstring>
#include <vector>

constexpr int kEdges = 32 * 32;
constexpr int kSamples = 3 * kEdges;

struct alignas(16) Operands {
  unsigned words[3];
  unsigned long long longs[3];
  float floats[3];
  double doubles[3];
  unsigned halfPairs[3];
  unsigned bfloatPairs[3];
};

inline uint64_t nextRandom() {
  static uint64_t state = 1;
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  const uint64_t mixed = (state ^ state >> 32) * 0xd6e8feb86659fd93ULL;
  return mixed ^ mixed >> 32;
}

// Any bits, a value near 1, a value in the range of the integers, or one with few bits, which makes ties.
inline uint64_t randomReal(int kind, int exponentBits, int fractionBits) {
  const uint64_t sign = nextRandom() & 1, bias = (1 << (exponentBits - 1)) - 1;
  uint64_t fraction = nextRandom() >> (64 - fractionBits), exponent = bias - 4 + nextRandom() % 8;
  if (kind == 0) exponent = nextRandom() >> (64 - exponentBits);
  if (kind >= 2 && exponentBits > 5) exponent = bias - 26 + nextRandom() % (kind == 2 ? 92 : 44);
  if (kind >= 2 && exponentBits == 5) exponent = nextRandom() % 31;
  if (kind == 3) fraction &= ~0ULL << nextRandom() % fractionBits;
  return (sign << exponentBits | exponent) << fractionBits | fraction;
}

inline std::vector<Operands> makeOperands() {
  const unsigned words[32] = {0, 1, 2, 3, 31, 32, 33, 0x7f, 0x80, 0xff, 257, 2049, 2051, 0x7fff, 0x8000, 65519, 65520, 0xffff,
                              0x10000, 0x7fffff, 0x800000, 0xffffff, 0x1000001, 0x1010001, 0x7f7f7f7f, 0x7fff8000,
                              0x7fffffff, 0x80000000, 0x80017fff, 0x80808080, 0xfffffffe, 0xffffffff};
  const float floats[32] = {0.f, -0.f, 1.f, -1.f, 0.5f, -0.5f, 1.5f, 2.5f, -2.5f, 3.f, 0.1f, 0x1.000002p0f, 0x1p-10f, 448.f,
                            464.f, -465.f, 61440.f, 65519.f, 65520.f, 0x1p31f, -0x1.000002p31f, 0x1p32f, 0x1p63f, 0x1p64f,
                            0x1p-25f, 0x1p-149f, -0x1p-126f, 0x1.fffffep127f, -0x1.fffffep127f, INFINITY, -INFINITY, NAN};
  const double doubles[32] = {0., -0., 1., -1., 0.5, -0.5, 1.5, 2.5, -2.5, 3., 0.1, 0x1.0000000000001p0, 0x1.0020000000001p0,
                              0x1.0100000000001p0, 0x1.1000000000001p0, 464.0000000001, 0x1p-127, 0x1.fffffffp127, 0x1p-150,
                              2147483647.5, -2147483648.5, 4294967295.5, 0x1p63, 0x1p64, -0x1p63, 0x1p-1074, -0x1p-1022,
                              0x1.fffffffffffffp1023, -0x1.fffffffffffffp1023, INFINITY, -INFINITY, NAN};
  const unsigned halves[32] = {0, 0x8000, 1, 0x8001, 0x3ff, 0x400, 0x1400, 0x2e66, 0x3800, 0xb800, 0x3bff, 0x3c00, 0xbc00,
                               0x3c01, 0x3e00, 0x4100, 0xc100, 0x4200, 0x57f8, 0xd808, 0x5bfc, 0x5f00, 0x5f41, 0x6801, 0x7800,
                               0x7b80, 0x7bff, 0xfbff, 0x7c00, 0xfc00, 0x7fff, 0xfd01};
  const unsigned bfloats[32] = {0, 0x8000, 1, 0x8001, 0x40, 0x80, 0x3a80, 0x3dcd, 0x3f00, 0xbf00, 0x3f7f, 0x3f80, 0xbf80,
                                0x3f81, 0x3fc0, 0x4020, 0xc020, 0x4040, 0x42ff, 0xc301, 0x43e9, 0x4780, 0x4f00, 0x4f80, 0x5f00,
                                0x5f80, 0x7f7f, 0xff7f, 0x7f80, 0xff80, 0x7fff, 0xff81};
  std::vector<Operands> all(kSamples);
  for (int sample = 0; sample < kSamples; ++sample) {
    Operands& made = all[sample];
    for (int place = 0; place < 3; ++place) {
      if (sample < kEdges) {
        const int edge = place == 0 ? sample % 32 : place == 1 ? sample / 32 : nextRandom() % 32;
        const int other = sample % 3 == 0 ? edge : nextRandom() % 32;
        made.words[place] = words[edge];
        made.longs[place] = (uint64_t)words[edge] << 32 | words[place == 0 ? sample / 32 : other];
        made.floats[place] = floats[edge];
        made.doubles[place] = doubles[edge];
        made.halfPairs[place] = halves[edge] | halves[other] << 16;
        made.bfloatPairs[place] = bfloats[edge] | bfloats[other] << 16;
        continue;
      }
      const int kind = sample % 4;
      const uint64_t bits = nextRandom(), wide = randomReal(kind, 11, 52);
      const uint32_t narrow = randomReal(kind, 8, 23);
      made.longs[place] = kind < 2 ? bits : (int64_t)bits >> nextRandom() % 64;
      made.words[place] = kind < 2 ? (uint32_t)bits : (int32_t)bits >> nextRandom() % 32;
      memcpy(&made.floats[place], &narrow, 4);
      memcpy(&made.doubles[place], &wide, 8);
      made.halfPairs[place] = randomReal(kind, 5, 10);
      made.halfPairs[place] |= randomReal(kind, 5, 10) << 16;
      made.bfloatPairs[place] = randomReal(kind, 8, 7);
      made.bfloatPairs[place] |= randomReal(kind, 8, 7) << 16;
    }
    // An addend that cancels all but the rounding error of the product.
    if (sample >= kEdges && sample % 5 == 0) {
      made.floats[2] = -(made.floats[0] * made.floats[1]);
      made.doubles[2] = -(made.doubles[0] * made.doubles[1]);
    }
  }
  return all;
}
