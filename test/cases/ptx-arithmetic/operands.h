// Three operands of every PTX type for each thread: all pairs of 32 edge values, then seeded random ones.
#pragma once
#include <cstdint>
#include <cstring>
#include <vector>

constexpr int kEdges = 32;
constexpr int kThreads = 2048;

template <class T>
struct Three {
  T a, b, c;
};

struct Operands {
  Three<uint64_t> l;
  Three<double> d;
  Three<float> f;
  Three<uint32_t> i;
  Three<uint32_t> n;       // shift counts
  Three<uint32_t> m;       // bit positions and lengths
  Three<uint32_t> hh, gg;  // f16x2, bf16x2
  Three<uint16_t> s;
  Three<uint16_t> h, g;  // f16, bf16
};

class OperandMaker {
 public:
  std::vector<Operands> make() {
    std::vector<Operands> all(kThreads);
    for (thread_ = 0; thread_ < kThreads; ++thread_) {
      Operands& o = all[thread_];
      fill(o.l, [&](int edge) { return integer(edge, 64); });
      fill(o.i, [&](int edge) { return integer(edge, 32); });
      fill(o.s, [&](int edge) { return integer(edge, 16); });
      fill(o.n, [&](int edge) { return edge >= 0 ? integer(edge, 32) : next() % 70; });
      fill(o.m, [&](int) { return next() % 8 == 0 ? next() % 256 : next() % 67; });
      fill(o.d, [&](int edge) { return real(edge, 11, 52); });
      fill(o.f, [&](int edge) { return real(edge, 8, 23); });
      fill(o.h, [&](int edge) { return real(edge, 5, 10); });
      fill(o.g, [&](int edge) { return real(edge, 8, 7); });
      fill(o.hh, [&](int edge) { return pair(edge, 5, 10); });
      fill(o.gg, [&](int edge) { return pair(edge, 8, 7); });
    }
    return all;
  }

 private:
  uint64_t next() {
    state_ += 0x9e3779b97f4a7c15;
    uint64_t mixed = (state_ ^ state_ >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return mixed ^ mixed >> 31;
  }

  template <class T, class Maker>
  void fill(Three<T>& three, Maker maker) {
    const int edges[] = {thread_ % kEdges, thread_ / kEdges, (thread_ * 7 + thread_ / kEdges * 3) % kEdges};
    T* targets[] = {&three.a, &three.b, &three.c};
    for (int index = 0; index < 3; ++index) {
      const uint64_t bits = maker(thread_ < kEdges * kEdges ? edges[index] : -1);
      memcpy(targets[index], &bits, sizeof(T));
    }
  }

  uint64_t integer(int edge, int width) {
    const uint64_t top = uint64_t(1) << (width - 1);
    const uint64_t edges[kEdges / 2] = {0, 1, 2, 7, 15, 16, 31, 32, 63, 127, 255, 0x7fff, 0xffff, 0x800000, top - 2, top - 1};
    if (edge >= 0) return edge % 2 == 0 ? edges[edge / 2] : ~edges[edge / 2];
    const uint64_t bits = next();
    if (bits % 2 == 0) return next();
    const int shift = 64 - width + next() % width;
    return uint64_t(int64_t(bits) >> shift);
  }

  uint64_t real(int edge, int exponentBits, int fractionBits) {
    const uint64_t unit = uint64_t(1) << fractionBits;
    const int fields = 1 << exponentBits, bias = fields / 2 - 1;
    const uint64_t sign = unit << exponentBits, infinity = sign - unit;
    const auto power = [&](int exponent) { return exponent > bias ? infinity - 2 : unit * (bias + exponent); };
    const uint64_t edges[kEdges / 2] = {0,        1,         unit - 1,     unit,
                                        power(-1), power(0) - 1, power(0),  power(0) + unit / 2,
                                        power(1) + unit / 4, power(8) - 1, power(16) - 1, power(31),
                                        power(63), infinity - 1, infinity, infinity + unit / 2};
    if (edge >= 0) return edges[edge / 2] | (edge % 2 * sign);
    // Exponents that meet in sums, that conversions can hold, and at both ends. Short fractions make ties.
    const int spreads[][2] = {{bias - 3, 7}, {bias - 3, 7}, {bias - 27, 45}, {bias, 66}, {0, 4}, {bias - 152, 30}, {0, fields}};
    const int* spread = spreads[next() % 7];
    const int field = (spread[0] + int(next() % spread[1]) + 8 * fields) % fields;
    uint64_t fraction = next() % unit;
    if (next() % 2 == 0) fraction &= ~uint64_t(0) << next() % fractionBits;
    if (next() % 8 == 0) fraction |= 1;
    if (field == fields - 1) fraction = unit / 2;
    return next() % 2 * sign | field * unit | fraction;
  }

  uint64_t pair(int edge, int exponentBits, int fractionBits) {
    const uint64_t low = real(edge, exponentBits, fractionBits);
    return low | real(-1, exponentBits, fractionBits) << 16;
  }

  uint64_t state_ = 1;
  int thread_ = 0;
};
