// MFMA, SMFMAC and WMMA, with the register layouts that AMD's Matrix Instruction Calculator prints.
//
// Products are summed exactly enough (in double) and rounded once; the hardware's order of summation is not published.
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "sim/intrinsics/intrinsic.h"

namespace hipshift::sim {
namespace {

enum class Format { F16, Bf16, Xf32, F32, F64, I8, U8, I4, U4, I32, Fp8, Bf8 };
using enum Format;

constexpr unsigned bitsOf(Format format) {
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

// gfx942's 8-bit floats have no infinity, and what would be -0 is the NaN.
double smallFloat(unsigned bits, int mantissaBits) {
  if (bits == 0x80) return std::numeric_limits<double>::quiet_NaN();
  const int exponent = static_cast<int>(bits & 0x7f) >> mantissaBits;
  const unsigned mantissa = bits % (1U << mantissaBits) + (exponent != 0 ? 1U << mantissaBits : 0);
  const double size = std::ldexp(mantissa, std::max(exponent, 1) - (64 >> mantissaBits) - mantissaBits);
  return (bits & 0x80) != 0 ? -size : size;
}

double decode(Format format, std::uint64_t bits) {
  const auto word = static_cast<std::uint32_t>(bits);
  switch (format) {
    case F16: return static_cast<float>(std::bit_cast<Half>(static_cast<std::uint16_t>(bits)));
    case Bf16: return std::bit_cast<float>(word << 16);
    case Xf32: return std::bit_cast<float>(word & 0xffffe000U);
    case F32: return std::bit_cast<float>(word);
    case F64: return std::bit_cast<double>(bits);
    case Fp8: return smallFloat(word, 3);
    case Bf8: return smallFloat(word, 2);
    case U8:
    case U4: return word;
    default: return static_cast<std::int32_t>(word << (32 - bitsOf(format))) >> (32 - bitsOf(format));
  }
}

std::uint64_t encode(Format format, double value) {
  switch (format) {
    case F16: return std::bit_cast<std::uint16_t>(static_cast<Half>(value));
    case Bf16: {
      const auto word = std::bit_cast<std::uint32_t>(static_cast<float>(value));
      return std::isnan(value) ? 0x7fc0 : (word + 0x7fff + (word >> 16 & 1)) >> 16;
    }
    case F32: return std::bit_cast<std::uint32_t>(static_cast<float>(value));
    case F64: return std::bit_cast<std::uint64_t>(value);
    default: return static_cast<std::uint32_t>(static_cast<std::int64_t>(value));
  }
}

// One operand in all lanes, as numbers.
class Elements {
 public:
  Elements(const WaveCall& call, unsigned operand, Format format, unsigned count) : format_(format), count_(count) {
    const unsigned width = bitsOf(format);
    values_.reserve(std::size_t{call.waveSize()} * count);
    for (unsigned lane = 0; lane < call.waveSize(); ++lane) {
      const std::byte* bytes = call.operandBytes(lane, operand);
      for (unsigned index = 0; index < count; ++index) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, bytes + index * width / 8, (width + 7) / 8);
        values_.push_back(decode(format, width == 4 ? bits >> (index % 2 * 4) & 15 : bits));
      }
    }
  }

  double& at(unsigned lane, unsigned index) { return values_[lane * count_ + index]; }

  [[nodiscard]] bool halvesAgree() const {
    const auto bytes = std::as_bytes(std::span(values_));
    return std::ranges::equal(bytes.first(bytes.size() / 2), bytes.last(bytes.size() / 2));
  }

  void flushBelow(double smallestNormal) {
    for (double& value : values_) {
      if (std::abs(value) < smallestNormal) value = std::copysign(0.0, value);
    }
  }

  void clamp(double lowest, double highest) {
    for (double& value : values_) value = std::clamp(value, lowest, highest);
  }

  void setAsResult(WaveCall& call) {
    const std::size_t size = bitsOf(format_) / 8;
    for (unsigned lane = 0; lane < call.waveSize(); ++lane) {
      for (unsigned index = 0; index < count_; ++index) {
        const std::uint64_t bits = encode(format_, at(lane, index));
        std::memcpy(call.resultBytes(lane) + index * size, &bits, size);
      }
    }
  }

 private:
  Format format_;
  unsigned count_;
  std::vector<double> values_;
};

void requireWholeWave(const WaveCall& call) {
  if (static_cast<unsigned>(std::popcount(call.exec())) != call.waveSize()) {
    call.fail("a matrix instruction was issued under a partial EXEC mask; it would use and overwrite idle lanes");
  }
}

// `blocks` independent products of size x depth by depth x size.
struct Shape {
  unsigned size;
  unsigned depth;
  unsigned blocks;
  Format left;
  Format right = left;

  [[nodiscard]] Format result() const { return left == F64 ? F64 : left == I8 ? I32 : F32; }
  [[nodiscard]] unsigned inputsPerLane() const { return size * depth * blocks / kMaxWaveSize; }
  [[nodiscard]] unsigned resultsPerLane() const { return size * size * blocks / kMaxWaveSize; }

  // For a row of A or a column of B.
  [[nodiscard]] unsigned inputLane(unsigned block, unsigned line, unsigned k) const {
    return line + size * (block + blocks * (k / inputsPerLane()));
  }

  // Rows come in runs that share a lane. Blocks and then runs fill the wave; the rest goes to further registers.
  double& resultAt(Elements& results, unsigned block, unsigned row, unsigned column) const {
    const unsigned runLength = left == F64 ? 1 : 4;
    const unsigned runs = size / runLength;
    const unsigned blocksAcross = std::max(1U, kMaxWaveSize / (size * runs));
    const unsigned runsAcross = kMaxWaveSize / (size * blocksAcross);
    const unsigned run = row / runLength;
    return results.at(column + size * (block % blocksAcross + blocksAcross * (run % runsAcross)),
                      row % runLength + runLength * ((run + runs * (block / blocksAcross)) / runsAcross));
  }
};

// The lane whose B operand stands in for that of `lane`, under the BLGP field.
unsigned patternLane(unsigned lane, unsigned pattern) {
  switch (pattern) {
    case 0: return lane;
    case 1:
    case 2: return lane % 32 + 32 * (pattern - 1);
    case 3: return (lane + 16) % 64;
    default: return lane % 16 + 16 * (pattern - 4);
  }
}

// Operands: A, B, C, CBSZ, ABID, BLGP.
void dense(WaveCall& call, const Shape& shape) {
  requireWholeWave(call);
  const unsigned count = shape.inputsPerLane();
  Elements left(call, 0, shape.left, count);
  Elements right(call, 1, shape.right, count);
  Elements sums(call, 2, shape.result(), shape.resultsPerLane());
  const unsigned sharers = 1U << call.uniform<unsigned>(3);
  const auto shared = call.uniform<unsigned>(4);
  const auto pattern = call.uniform<unsigned>(5);
  if (sharers > shape.blocks || shared >= sharers || pattern > 7 || (shape.left == F64 && sharers + pattern > 1)) {
    call.fail("this MFMA is not simulated with these CBSZ, ABID and BLGP fields");
  }
  const bool flushes = call.target().arch == "gfx90a" && bitsOf(shape.left) == 16;
  constexpr double kSmallestFloat = std::numeric_limits<float>::min();
  if (flushes) {
    left.flushBelow(shape.left == F16 ? 0x1p-14 : kSmallestFloat);
    right.flushBelow(shape.left == F16 ? 0x1p-14 : kSmallestFloat);
  }
  for (unsigned block = 0; block < shape.blocks; ++block) {
    const unsigned leftBlock = block - block % sharers + shared;
    for (unsigned row = 0; row < shape.size; ++row) {
      for (unsigned column = 0; column < shape.size; ++column) {
        double& sum = shape.resultAt(sums, block, row, column);
        for (unsigned k = 0; k < shape.depth; k += count) {
          const double* a = &left.at(shape.inputLane(leftBlock, row, k), 0);
          const double* b = &right.at(patternLane(shape.inputLane(block, column, k), pattern), 0);
          for (unsigned index = 0; index < count; ++index) sum += a[index] * b[index];
        }
      }
    }
  }
  if (flushes) sums.flushBelow(kSmallestFloat);
  sums.setAsResult(call);
}

// Operands: the stored half of A, B, C, the positions of A's elements among each four, CBSZ, ABID.
void sparse(WaveCall& call, const Shape& shape) {
  requireWholeWave(call);
  const unsigned count = shape.inputsPerLane();
  Elements left(call, 0, shape.left, count / 2);
  Elements right(call, 1, shape.right, count);
  Elements sums(call, 2, shape.result(), shape.resultsPerLane());
  const unsigned firstBit = call.uniform<unsigned>(4) == 0 ? call.uniform<unsigned>(5) * count % 32 : 0;
  for (unsigned row = 0; row < shape.size; ++row) {
    for (unsigned k = 0; k < shape.depth; k += count) {
      const unsigned lane = shape.inputLane(0, row, k);
      const unsigned positions = call.operand<unsigned>(lane, 3) >> firstBit;
      for (unsigned stored = 0; stored < count / 2; ++stored) {
        const unsigned index = stored / 2 * 4 + (positions >> (2 * stored) & 3);
        for (unsigned column = 0; column < shape.size; ++column) {
          shape.resultAt(sums, 0, row, column) +=
              left.at(lane, stored) * right.at(shape.inputLane(0, column, k), index);
        }
      }
    }
  }
  sums.setAsResult(call);
}

constexpr unsigned kWmmaSize = 16;

// A result of 16 bits takes one half of its register, so `sums` has two elements for each.
void multiplyWmma(WaveCall& call, Elements left, Elements right, Elements& sums, unsigned stride, unsigned half) {
  if (!left.halvesAgree() || !right.halvesAgree()) {
    call.fail("WMMA needs the same A and B operands in lanes 0 to 15 and in lanes 16 to 31");
  }
  for (unsigned row = 0; row < kWmmaSize; ++row) {
    for (unsigned column = 0; column < kWmmaSize; ++column) {
      double& sum = sums.at(column + kWmmaSize * (row % 2), row / 2 * stride + half);
      for (unsigned k = 0; k < kWmmaSize; ++k) sum += left.at(row, k) * right.at(column, k);
    }
  }
}

// Operands: A, B, C and, for 16-bit results, OPSEL.
template <Format Input, Format Result>
void floatWmma(WaveCall& call) {
  requireWholeWave(call);
  constexpr unsigned kStride = 32 / bitsOf(Result);
  Elements sums(call, 2, Result, 8 * kStride);
  multiplyWmma(call, {call, 0, Input, kWmmaSize}, {call, 1, Input, kWmmaSize}, sums, kStride,
               kStride == 2 && call.uniform<bool>(3) ? 1 : 0);
  sums.setAsResult(call);
}

// Operands: whether A is signed, A, whether B is signed, B, C, clamp.
template <Format Signed, Format Unsigned>
void integerWmma(WaveCall& call) {
  requireWholeWave(call);
  Elements sums(call, 4, I32, 8);
  multiplyWmma(call, {call, 1, call.uniform<bool>(0) ? Signed : Unsigned, kWmmaSize},
               {call, 3, call.uniform<bool>(2) ? Signed : Unsigned, kWmmaSize}, sums, 1, 0);
  if (call.uniform<bool>(5))
    sums.clamp(std::numeric_limits<std::int32_t>::min(), std::numeric_limits<std::int32_t>::max());
  sums.setAsResult(call);
}

template <unsigned Size, unsigned Depth, unsigned Blocks, Format Left, Format Right = Left>
void mfma(WaveCall& call) {
  dense(call, {Size, Depth, Blocks, Left, Right});
}

template <unsigned Size, unsigned Depth, Format Left, Format Right = Left>
void smfmac(WaveCall& call) {
  sparse(call, {Size, Depth, 1, Left, Right});
}

constexpr std::array kMatrixIntrinsics{
    perWave("llvm.amdgcn.mfma.f32.32x32x1f32", mfma<32, 1, 2, F32>),
    perWave("llvm.amdgcn.mfma.f32.16x16x1f32", mfma<16, 1, 4, F32>),
    perWave("llvm.amdgcn.mfma.f32.4x4x1f32", mfma<4, 1, 16, F32>),
    perWave("llvm.amdgcn.mfma.f32.32x32x2f32", mfma<32, 2, 1, F32>),
    perWave("llvm.amdgcn.mfma.f32.16x16x4f32", mfma<16, 4, 1, F32>),
    perWave("llvm.amdgcn.mfma.f32.32x32x4f16", mfma<32, 4, 2, F16>),
    perWave("llvm.amdgcn.mfma.f32.16x16x4f16", mfma<16, 4, 4, F16>),
    perWave("llvm.amdgcn.mfma.f32.4x4x4f16", mfma<4, 4, 16, F16>),
    perWave("llvm.amdgcn.mfma.f32.32x32x8f16", mfma<32, 8, 1, F16>),
    perWave("llvm.amdgcn.mfma.f32.16x16x16f16", mfma<16, 16, 1, F16>),
    perWave("llvm.amdgcn.mfma.f32.32x32x2bf16", mfma<32, 2, 2, Bf16>),
    perWave("llvm.amdgcn.mfma.f32.16x16x2bf16", mfma<16, 2, 4, Bf16>),
    perWave("llvm.amdgcn.mfma.f32.4x4x2bf16", mfma<4, 2, 16, Bf16>),
    perWave("llvm.amdgcn.mfma.f32.32x32x4bf16", mfma<32, 4, 1, Bf16>),
    perWave("llvm.amdgcn.mfma.f32.16x16x8bf16", mfma<16, 8, 1, Bf16>),
    perWave("llvm.amdgcn.mfma.f32.32x32x4bf16.1k", mfma<32, 4, 2, Bf16>),
    perWave("llvm.amdgcn.mfma.f32.16x16x4bf16.1k", mfma<16, 4, 4, Bf16>),
    perWave("llvm.amdgcn.mfma.f32.4x4x4bf16.1k", mfma<4, 4, 16, Bf16>),
    perWave("llvm.amdgcn.mfma.f32.32x32x8bf16.1k", mfma<32, 8, 1, Bf16>),
    perWave("llvm.amdgcn.mfma.f32.16x16x16bf16.1k", mfma<16, 16, 1, Bf16>),
    perWave("llvm.amdgcn.mfma.i32.32x32x4i8", mfma<32, 4, 2, I8>),
    perWave("llvm.amdgcn.mfma.i32.16x16x4i8", mfma<16, 4, 4, I8>),
    perWave("llvm.amdgcn.mfma.i32.4x4x4i8", mfma<4, 4, 16, I8>),
    perWave("llvm.amdgcn.mfma.i32.32x32x8i8", mfma<32, 8, 1, I8>),
    perWave("llvm.amdgcn.mfma.i32.16x16x16i8", mfma<16, 16, 1, I8>),
    perWave("llvm.amdgcn.mfma.f64.16x16x4f64", mfma<16, 4, 1, F64>),
    perWave("llvm.amdgcn.mfma.f64.4x4x4f64", mfma<4, 4, 4, F64>),
    perWave("llvm.amdgcn.mfma.i32.16x16x32.i8", mfma<16, 32, 1, I8>),
    perWave("llvm.amdgcn.mfma.i32.32x32x16.i8", mfma<32, 16, 1, I8>),
    perWave("llvm.amdgcn.mfma.f32.16x16x8.xf32", mfma<16, 8, 1, Xf32>),
    perWave("llvm.amdgcn.mfma.f32.32x32x4.xf32", mfma<32, 4, 1, Xf32>),
    perWave("llvm.amdgcn.mfma.f32.16x16x32.bf8.bf8", mfma<16, 32, 1, Bf8, Bf8>),
    perWave("llvm.amdgcn.mfma.f32.16x16x32.bf8.fp8", mfma<16, 32, 1, Bf8, Fp8>),
    perWave("llvm.amdgcn.mfma.f32.16x16x32.fp8.bf8", mfma<16, 32, 1, Fp8, Bf8>),
    perWave("llvm.amdgcn.mfma.f32.16x16x32.fp8.fp8", mfma<16, 32, 1, Fp8, Fp8>),
    perWave("llvm.amdgcn.mfma.f32.32x32x16.bf8.bf8", mfma<32, 16, 1, Bf8, Bf8>),
    perWave("llvm.amdgcn.mfma.f32.32x32x16.bf8.fp8", mfma<32, 16, 1, Bf8, Fp8>),
    perWave("llvm.amdgcn.mfma.f32.32x32x16.fp8.bf8", mfma<32, 16, 1, Fp8, Bf8>),
    perWave("llvm.amdgcn.mfma.f32.32x32x16.fp8.fp8", mfma<32, 16, 1, Fp8, Fp8>),
    perWave("llvm.amdgcn.smfmac.f32.16x16x32.f16", smfmac<16, 32, F16>),
    perWave("llvm.amdgcn.smfmac.f32.16x16x32.bf16", smfmac<16, 32, Bf16>),
    perWave("llvm.amdgcn.smfmac.i32.16x16x64.i8", smfmac<16, 64, I8>),
    perWave("llvm.amdgcn.smfmac.f32.16x16x64.bf8.bf8", smfmac<16, 64, Bf8, Bf8>),
    perWave("llvm.amdgcn.smfmac.f32.16x16x64.bf8.fp8", smfmac<16, 64, Bf8, Fp8>),
    perWave("llvm.amdgcn.smfmac.f32.16x16x64.fp8.bf8", smfmac<16, 64, Fp8, Bf8>),
    perWave("llvm.amdgcn.smfmac.f32.16x16x64.fp8.fp8", smfmac<16, 64, Fp8, Fp8>),
    perWave("llvm.amdgcn.smfmac.f32.32x32x16.f16", smfmac<32, 16, F16>),
    perWave("llvm.amdgcn.smfmac.f32.32x32x16.bf16", smfmac<32, 16, Bf16>),
    perWave("llvm.amdgcn.smfmac.i32.32x32x32.i8", smfmac<32, 32, I8>),
    perWave("llvm.amdgcn.smfmac.f32.32x32x32.bf8.bf8", smfmac<32, 32, Bf8, Bf8>),
    perWave("llvm.amdgcn.smfmac.f32.32x32x32.bf8.fp8", smfmac<32, 32, Bf8, Fp8>),
    perWave("llvm.amdgcn.smfmac.f32.32x32x32.fp8.bf8", smfmac<32, 32, Fp8, Bf8>),
    perWave("llvm.amdgcn.smfmac.f32.32x32x32.fp8.fp8", smfmac<32, 32, Fp8, Fp8>),
    perWave("llvm.amdgcn.wmma.f32.16x16x16.f16", floatWmma<F16, F32>),
    perWave("llvm.amdgcn.wmma.f32.16x16x16.bf16", floatWmma<Bf16, F32>),
    perWave("llvm.amdgcn.wmma.f16.16x16x16.f16", floatWmma<F16, F16>),
    perWave("llvm.amdgcn.wmma.bf16.16x16x16.bf16", floatWmma<Bf16, Bf16>),
    perWave("llvm.amdgcn.wmma.f16.16x16x16.f16.tied", floatWmma<F16, F16>),
    perWave("llvm.amdgcn.wmma.bf16.16x16x16.bf16.tied", floatWmma<Bf16, Bf16>),
    perWave("llvm.amdgcn.wmma.i32.16x16x16.iu8", integerWmma<I8, U8>),
    perWave("llvm.amdgcn.wmma.i32.16x16x16.iu4", integerWmma<I4, U4>),
};

}  // namespace

std::span<const Intrinsic> matrixIntrinsics() { return kMatrixIntrinsics; }

}  // namespace hipshift::sim
