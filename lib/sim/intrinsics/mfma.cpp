// MFMA and SMFMAC, the matrix instructions of CDNA, with the register layouts that AMD publishes.
#include <array>
#include <limits>

#include "sim/intrinsics/matrix_elements.h"

namespace hipshift::sim {
namespace {

using enum Format;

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
  // gfx90a flushes the subnormal inputs and outputs of its 16-bit products, whatever the mode.
  const bool flushes = call.target().arch == "gfx90a" && bitsOf(shape.left) == 16;
  constexpr double kSmallestFloat = std::numeric_limits<float>::min();
  if (flushes) {
    sums.flushBelow(kSmallestFloat);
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
  const unsigned count = shape.inputsPerLane();
  Elements left(call, 0, shape.left, count / 2);
  Elements right(call, 1, shape.right, count);
  Elements sums(call, 2, shape.result(), shape.resultsPerLane());
  const unsigned firstBit = call.uniform<unsigned>(4) == 0 ? call.uniform<unsigned>(5) * count % 32 : 0;
  // B is dealt to the lanes in runs of 16 bytes. In gfx950's larger shapes, the deal goes round twice.
  const unsigned run = 128 / bitsOf(shape.right);
  const unsigned groups = kMaxWaveSize / shape.size;
  for (unsigned lane = 0; lane < kMaxWaveSize; ++lane) {
    const unsigned positions = call.operand<unsigned>(lane, 3) >> firstBit;
    for (unsigned stored = 0; stored < left.count(); ++stored) {
      const unsigned k = lane / shape.size * count + denseIndex(stored, positions);
      for (unsigned column = 0; column < shape.size; ++column) {
        shape.resultAt(sums, 0, lane % shape.size, column) +=
            left.at(lane, stored) *
            right.at(column + shape.size * (k / run % groups), k / run / groups * run + k % run);
      }
    }
  }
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

constexpr std::array kTable{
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
    // From gfx950 on.
    perWave("llvm.amdgcn.mfma.f32.16x16x32.f16", mfma<16, 32, 1, F16>),
    perWave("llvm.amdgcn.mfma.f32.16x16x32.bf16", mfma<16, 32, 1, Bf16>),
    perWave("llvm.amdgcn.mfma.i32.16x16x64.i8", mfma<16, 64, 1, I8>),
    perWave("llvm.amdgcn.mfma.f32.32x32x16.f16", mfma<32, 16, 1, F16>),
    perWave("llvm.amdgcn.mfma.f32.32x32x16.bf16", mfma<32, 16, 1, Bf16>),
    perWave("llvm.amdgcn.mfma.i32.32x32x32.i8", mfma<32, 32, 1, I8>),
    perWave("llvm.amdgcn.smfmac.f32.16x16x64.f16", smfmac<16, 64, F16>),
    perWave("llvm.amdgcn.smfmac.f32.16x16x64.bf16", smfmac<16, 64, Bf16>),
    perWave("llvm.amdgcn.smfmac.i32.16x16x128.i8", smfmac<16, 128, I8>),
    perWave("llvm.amdgcn.smfmac.f32.16x16x128.bf8.bf8", smfmac<16, 128, Bf8, Bf8>),
    perWave("llvm.amdgcn.smfmac.f32.16x16x128.bf8.fp8", smfmac<16, 128, Bf8, Fp8>),
    perWave("llvm.amdgcn.smfmac.f32.16x16x128.fp8.bf8", smfmac<16, 128, Fp8, Bf8>),
    perWave("llvm.amdgcn.smfmac.f32.16x16x128.fp8.fp8", smfmac<16, 128, Fp8, Fp8>),
    perWave("llvm.amdgcn.smfmac.f32.32x32x32.f16", smfmac<32, 32, F16>),
    perWave("llvm.amdgcn.smfmac.f32.32x32x32.bf16", smfmac<32, 32, Bf16>),
    perWave("llvm.amdgcn.smfmac.i32.32x32x64.i8", smfmac<32, 64, I8>),
    perWave("llvm.amdgcn.smfmac.f32.32x32x64.bf8.bf8", smfmac<32, 64, Bf8, Bf8>),
    perWave("llvm.amdgcn.smfmac.f32.32x32x64.bf8.fp8", smfmac<32, 64, Bf8, Fp8>),
    perWave("llvm.amdgcn.smfmac.f32.32x32x64.fp8.bf8", smfmac<32, 64, Fp8, Bf8>),
    perWave("llvm.amdgcn.smfmac.f32.32x32x64.fp8.fp8", smfmac<32, 64, Fp8, Fp8>),
};

}  // namespace

std::span<const Intrinsic> mfmaIntrinsics() { return kTable; }

}  // namespace hipshift::sim
