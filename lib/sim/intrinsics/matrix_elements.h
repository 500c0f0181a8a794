// The operands of matrix instructions, as numbers.
//
// Products are summed exactly enough (in double) and rounded once; the hardware's order of summation is not published.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/intrinsics/intrinsic.h"

namespace hipshift::sim {

enum class Format : std::uint8_t { F16, Bf16, Xf32, F32, F64, I8, U8, I4, U4, I32, Fp8, Bf8 };

constexpr unsigned bitsOf(Format format) {
  using enum Format;
  switch (format) {
    case I4:
    case U4: return 4;
    case I8:
    case U8:
    case Fp8:
    case Bf8: return 8;
    case F16:
    case Bf16: return 16;
    case F64: return 64;
    default: return 32;
  }
}

// One operand in all lanes, with `count` elements in each. Stops the kernel unless the whole wave is active.
class Elements {
 public:
  Elements(const WaveCall& call, unsigned operand, Format format, unsigned count);

  double& at(unsigned lane, unsigned index) { return values_[lane * count_ + index]; }
  [[nodiscard]] unsigned count() const { return count_; }
  [[nodiscard]] bool halvesAgree() const;

  void flushBelow(double smallestNormal);
  void clamp(double lowest, double highest);
  void setAsResult(WaveCall& call);

 private:
  Format format_;
  unsigned count_;
  std::vector<double> values_;
};

// A sparse operand stores two of every four elements along K, and `positions` has two bits for each stored one.
// This is its index among the elements that its lane stands for.
constexpr unsigned denseIndex(unsigned stored, std::uint32_t positions) {
  return stored / 2 * 4 + (positions >> (2 * stored) & 3);
}

}  // namespace hipshift::sim
