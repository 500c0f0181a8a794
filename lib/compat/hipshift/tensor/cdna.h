// The dense product on the matrix cores of gfx90a and gfx942 (MFMA), for both warps of a wave at once.
//
// A 16x16 MFMA takes 16 rows from each operand, in lanes 16 * place + row. Each warp supplies 8 of them, so half of the
// results mix the two warps and are dropped. No operand is masked by zeros, so one warp's NaN cannot reach the other.
#pragma once

#include <hipshift/tensor/formats.h>
#include <hipshift/tensor/target.h>

#ifdef HIPSHIFT_TENSOR_MFMA
namespace hipshift::tensor::cores {

#ifdef __gfx942__
constexpr bool kIsGfx942 = true;
#else
constexpr bool kIsGfx942 = false;
#endif

template <class Left>
constexpr bool kMultiplies = Left::kBits != 1;

// Whether all 64 lanes are there and agree. MFMA ignores EXEC, so it would overwrite an idle warp's registers.
HIPSHIFT_TENSOR_INLINE bool usable(bool agrees = true) {
#ifdef HIPSHIFT_MMA_WHOLE_WAVES
  return __builtin_amdgcn_ballot_w64(!agrees) == 0;
#else
  return __builtin_amdgcn_ballot_w64(agrees) == ~uint64_t{0};
#endif
}

// Between two tests of usable() there is no other work to overlap, so all shuffles should start before the first wait.
HIPSHIFT_TENSOR_INLINE void endShuffles() {
#ifndef HIPSHIFT_MMA_WHOLE_WAVES
  keepOrder();
#endif
}

// With bits (w g2 g1 g0 p1 p0) for warp, group and place, a lane's words go to lane (p1 p0 g2 g1 w g0). If B is the
// MFMA's first operand, that lane then receives the two results of its source side by side.
HIPSHIFT_TENSOR_INLINE unsigned coreLane() {
  const unsigned lane = waveLaneId();
  return (lane & 3) << 4 | (lane >> 1 & 12) | (lane >> 4 & 2) | (lane >> 2 & 1);
}
HIPSHIFT_TENSOR_INLINE unsigned sourceLane() {
  const unsigned lane = waveLaneId();
  return (lane & 2) << 4 | (lane & 12) << 1 | (lane & 1) << 2 | lane >> 4;
}
HIPSHIFT_TENSOR_INLINE bool servesSecondWarp() { return (waveLaneId() & 2) != 0; }

using TwoWords = Packed<uint32_t, 2>;

// Whether one instruction takes two steps of K.
template <class Kind>
constexpr bool kTakesTwoWords = kIsGfx942 || Kind::kBits == 16;

template <class Kind, class Sums>
HIPSHIFT_TENSOR_INLINE Sums mfma(TwoWords first, TwoWords second, Sums sums) {
  if constexpr (std::is_same_v<Kind, F16>) {
    using Halves = Packed<_Float16, 4>;
    return __builtin_amdgcn_mfma_f32_16x16x16f16(Halves(first), Halves(second), sums, 0, 0, 0);
  } else if constexpr (std::is_same_v<Kind, Bf16>) {
    using Shorts = Packed<short, 4>;
    return __builtin_amdgcn_mfma_f32_16x16x16bf16_1k(Shorts(first), Shorts(second), sums, 0, 0, 0);
  } else if constexpr (std::is_same_v<Kind, Tf32>) {
    const Packed<float, 2> left = {Tf32::element(first[0], 0), Tf32::element(first[1], 0)};
    const Packed<float, 2> right = {Tf32::element(second[0], 0), Tf32::element(second[1], 0)};
    if constexpr (kIsGfx942) {
      return __builtin_amdgcn_mfma_f32_16x16x8_xf32(left, right, sums, 0, 0, 0);
    } else {
      return __builtin_amdgcn_mfma_f32_16x16x4f32(left[0], right[0], sums, 0, 0, 0);
    }
  } else if constexpr (kIsGfx942) {
    return __builtin_amdgcn_mfma_i32_16x16x32_i8(__builtin_bit_cast(int64_t, first),
                                                 __builtin_bit_cast(int64_t, second), sums, 0, 0, 0);
  } else {
    return __builtin_amdgcn_mfma_i32_16x16x16i8(static_cast<int>(first[0]), static_cast<int>(second[0]), sums, 0, 0, 0);
  }
}

template <class Kind, class Sum, int kHalves, int kSteps>
HIPSHIFT_TENSOR_INLINE Tile<Sum, kHalves> productInCoreLanes(Operands<kHalves, kSteps> operands) {
  constexpr int kStride = kTakesTwoWords<Kind> && kSteps > 1 ? 2 : 1;
  Tile<Sum, kHalves> tile;
#pragma unroll
  for (int rows = 0; rows < kHalves; ++rows) {
    Packed<typename Kind::Sum, 4> sums = {};
#pragma unroll
    for (int step = 0; step < kSteps; step += kStride) {
      const TwoWords column = {operands.b[step], kStride == 2 ? operands.b[step + kStride - 1] : 0};
      const TwoWords row = {operands.a[step][rows], kStride == 2 ? operands.a[step + kStride - 1][rows] : 0};
      sums = mfma<Kind>(column, row, sums);
    }
    const auto own = servesSecondWarp() ? sums.hi : sums.lo;
    tile.at[rows][0] = static_cast<Sum>(own[0]);
    tile.at[rows][1] = static_cast<Sum>(own[1]);
  }
  return tile;
}

template <class Left, class Right, int kHalves, int kSteps>
HIPSHIFT_TENSOR_INLINE Tile<typename Left::Sum, kHalves> product(Operands<kHalves, kSteps> operands) {
  using Sum = typename Left::Sum;
  const Operands<kHalves, kSteps> moved = readWaveLane(operands, sourceLane());
  Tile<Sum, kHalves> tile;
  if constexpr (std::is_same_v<Left, Right> && kIsOneOf<Left, F16, Bf16, Tf32, S8>) {
    tile = productInCoreLanes<Left, Sum>(moved);
  } else {
    // There is no MFMA for unsigned bytes; as halves, their sums stay below 2^24 and so are exact.
    tile = productInCoreLanes<std::conditional_t<Left::kBits == 4, S8, F16>, Sum>(widened<Left, Right>(moved));
  }
  tile = readWaveLane(tile, coreLane());
  endShuffles();
  return tile;
}

}  // namespace hipshift::tensor::cores
#endif
