// WMMA and SWMMAC, the matrix instructions of RDNA, with the register layouts that AMD publishes for 32 lanes.
//
// All results are 16x16. Lane l holds row l % 16 of A and column l % 16 of B: on gfx11 the whole of them, so that both
// halves of the wave hold the same, and on gfx12 a half of K.
#include <array>
#include <limits>
#include <optional>

#include "sim/intrinsics/matrix_elements.h"

namespace hipshift::sim {
namespace {

using enum Format;

constexpr unsigned kSize = 16;
constexpr unsigned kResultsPerLane = 8;

// One operand of the call, and what it holds.
struct Operand {
  unsigned index;
  Format format;
};

struct Product {
  unsigned depth;
  Operand left;
  Operand right;
  Operand sums;
  std::optional<unsigned> positions;  // the index of that operand, if A is sparse
};

// A result of 16 bits takes the half of its register that OPSEL, the operand after C, names.
Elements multiplyOnGfx11(const WaveCall& call, const Product& product) {
  Elements left(call, product.left.index, product.left.format, kSize);
  Elements right(call, product.right.index, product.right.format, kSize);
  if (!left.halvesAgree() || !right.halvesAgree()) {
    call.fail("WMMA needs the same A and B operands in lanes 0 to 15 and in lanes 16 to 31");
  }
  const unsigned stride = 32 / bitsOf(product.sums.format);
  const unsigned half = stride == 2 && call.uniform<bool>(product.sums.index + 1) ? 1 : 0;
  Elements sums(call, product.sums.index, product.sums.format, kResultsPerLane * stride);
  for (unsigned row = 0; row < kSize; ++row) {
    for (unsigned column = 0; column < kSize; ++column) {
      double& sum = sums.at(column + kSize * (row % 2), row / 2 * stride + half);
      for (unsigned k = 0; k < kSize; ++k) sum += left.at(row, k) * right.at(column, k);
    }
  }
  return sums;
}

Elements multiplyOnGfx12(const WaveCall& call, const Product& product) {
  Elements left(call, product.left.index, product.left.format, product.depth / (product.positions ? 4 : 2));
  Elements right(call, product.right.index, product.right.format, product.depth / 2);
  Elements sums(call, product.sums.index, product.sums.format, kResultsPerLane);
  for (unsigned lane = 0; lane < 2 * kSize; ++lane) {
    const unsigned row = lane % kSize;
    for (unsigned stored = 0; stored < left.count(); ++stored) {
      const unsigned index =
          product.positions ? denseIndex(stored, call.operand<std::uint32_t>(lane, *product.positions)) : stored;
      for (unsigned column = 0; column < kSize; ++column) {
        sums.at(column + kSize * (row / kResultsPerLane), row % kResultsPerLane) +=
            left.at(lane, stored) * right.at(lane - row + column, index);
      }
    }
  }
  return sums;
}

Elements multiply(const WaveCall& call, const Product& product) {
  return call.target().major == 11 ? multiplyOnGfx11(call, product) : multiplyOnGfx12(call, product);
}

// Operands: A, B, C.
template <Format Result, Format Left, Format Right = Left>
void floatWmma(WaveCall& call) {
  multiply(call, {kSize, {0, Left}, {1, Right}, {2, Result}, std::nullopt}).setAsResult(call);
}

// Operands: the stored half of A, B, C, the positions of A's elements.
template <Format Result, Format Left, Format Right = Left>
void floatSwmmac(WaveCall& call) {
  multiply(call, {2 * kSize, {0, Left}, {1, Right}, {2, Result}, 3}).setAsResult(call);
}

// Operands: whether A is signed, A, whether B is signed, B, C, the positions if A is sparse, and clamp.
template <unsigned Depth, Format Signed, Format Unsigned, bool Sparse = false>
void integers(WaveCall& call) {
  const auto input = [&](unsigned index) { return Operand{index, call.uniform<bool>(index - 1) ? Signed : Unsigned}; };
  Elements sums = multiply(call, {Depth, input(1), input(3), {4, I32}, Sparse ? std::optional(5U) : std::nullopt});
  using Limits = std::numeric_limits<std::int32_t>;
  if (call.uniform<bool>(Sparse ? 6 : 5)) sums.clamp(Limits::min(), Limits::max());
  sums.setAsResult(call);
}

constexpr std::array kTable{
    perWave("llvm.amdgcn.wmma.f32.16x16x16.f16", floatWmma<F32, F16>),
    perWave("llvm.amdgcn.wmma.f32.16x16x16.bf16", floatWmma<F32, Bf16>),
    perWave("llvm.amdgcn.wmma.f16.16x16x16.f16", floatWmma<F16, F16>),
    perWave("llvm.amdgcn.wmma.bf16.16x16x16.bf16", floatWmma<Bf16, Bf16>),
    perWave("llvm.amdgcn.wmma.f16.16x16x16.f16.tied", floatWmma<F16, F16>),
    perWave("llvm.amdgcn.wmma.bf16.16x16x16.bf16.tied", floatWmma<Bf16, Bf16>),
    perWave("llvm.amdgcn.wmma.i32.16x16x16.iu8", integers<16, I8, U8>),
    perWave("llvm.amdgcn.wmma.i32.16x16x16.iu4", integers<16, I4, U4>),
    // From gfx12 on.
    perWave("llvm.amdgcn.wmma.i32.16x16x32.iu4", integers<32, I4, U4>),
    perWave("llvm.amdgcn.wmma.f32.16x16x16.bf8.bf8", floatWmma<F32, Bf8, Bf8>),
    perWave("llvm.amdgcn.wmma.f32.16x16x16.bf8.fp8", floatWmma<F32, Bf8, Fp8>),
    perWave("llvm.amdgcn.wmma.f32.16x16x16.fp8.bf8", floatWmma<F32, Fp8, Bf8>),
    perWave("llvm.amdgcn.wmma.f32.16x16x16.fp8.fp8", floatWmma<F32, Fp8, Fp8>),
    perWave("llvm.amdgcn.swmmac.f32.16x16x32.f16", floatSwmmac<F32, F16>),
    perWave("llvm.amdgcn.swmmac.f32.16x16x32.bf16", floatSwmmac<F32, Bf16>),
    perWave("llvm.amdgcn.swmmac.f16.16x16x32.f16", floatSwmmac<F16, F16>),
    perWave("llvm.amdgcn.swmmac.bf16.16x16x32.bf16", floatSwmmac<Bf16, Bf16>),
    perWave("llvm.amdgcn.swmmac.f32.16x16x32.bf8.bf8", floatSwmmac<F32, Bf8, Bf8>),
    perWave("llvm.amdgcn.swmmac.f32.16x16x32.bf8.fp8", floatSwmmac<F32, Bf8, Fp8>),
    perWave("llvm.amdgcn.swmmac.f32.16x16x32.fp8.bf8", floatSwmmac<F32, Fp8, Bf8>),
    perWave("llvm.amdgcn.swmmac.f32.16x16x32.fp8.fp8", floatSwmmac<F32, Fp8, Fp8>),
    perWave("llvm.amdgcn.swmmac.i32.16x16x32.iu8", integers<32, I8, U8, true>),
    perWave("llvm.amdgcn.swmmac.i32.16x16x32.iu4", integers<32, I4, U4, true>),
    perWave("llvm.amdgcn.swmmac.i32.16x16x64.iu4", integers<64, I4, U4, true>),
};

}  // namespace

std::span<const Intrinsic> wmmaIntrinsics() { return kTable; }

}  // namespace hipshift::sim
