// The sparse product on the matrix cores of gfx942 and gfx950 (SMFMAC), with the lanes of <hipshift/tensor/cdna.h>.
//
// The sparse operand has to be the first, so a core lane ends up with two rows of one column, and trades a row for a
// column on the way back.
#pragma once

#include <hipshift/tensor/cdna.h>
#include <hipshift/tensor/sparse_layout.h>

#ifdef HIPSHIFT_TENSOR_SMFMAC
namespace hipshift::tensor::cores {

template <class Left, class Right>
constexpr bool kMultipliesSparse = kIsNative<Left, Right> && !std::is_same_v<Left, Tf32>;

template <class Left, class Right, class Sums = Packed<typename Left::Sum, 4>>
HIPSHIFT_TENSOR_INLINE Sums smfmac(TwoWords stored, FourWords dense, int positions, Sums sums = {}) {
  if constexpr (std::is_same_v<Left, F16>) {
    return __builtin_amdgcn_smfmac_f32_16x16x32_f16(Packed<_Float16, 4>(stored), Packed<_Float16, 8>(dense), sums,
                                                    positions, 0, 0);
  } else if constexpr (std::is_same_v<Left, Bf16>) {
    return __builtin_amdgcn_smfmac_f32_16x16x32_bf16(Packed<short, 4>(stored), Packed<short, 8>(dense), sums, positions,
                                                     0, 0);
  } else if constexpr (kIsByteFloat<Left>) {
    return HIPSHIFT_TENSOR_ON_BYTE_FLOATS(Left, Right, __builtin_amdgcn_smfmac_f32_16x16x64, , Packed<int, 2>(stored),
                                          Packed<int, 4>(dense), sums, positions, 0, 0);
  } else {
    return __builtin_amdgcn_smfmac_i32_16x16x64_i8(Packed<int, 2>(stored), Packed<int, 4>(dense), sums, positions, 0,
                                                   0);
  }
}

// The positions that a core lane needs, 16 bits for each half of the rows. Unused nibbles say "0 and 1".
template <class Kind, int kSteps>
HIPSHIFT_TENSOR_INLINE uint32_t corePositions(const SparseOperands<kSteps>& operands) {
  constexpr int kWidth = kHasByteUnits<Kind> ? 8 : 4;
  uint32_t positions = 0x44444444U & ~(((1U << kWidth * kSteps) - 1) * 0x10001U);
#pragma unroll
  for (int step = 0; step < kSteps; ++step) {
    const uint32_t both =
        positionsOf<Kind>(operands, sourceLane(), step, 0) | positionsOf<Kind>(operands, sourceLane(), step, 1) << 16;
    positions |= both << kWidth * step;
  }
  return positions;
}

// The positions must rise.
template <class Left, class Right, int kSteps>
HIPSHIFT_TENSOR_INLINE Tile<typename Left::Sum, 2> sparseProduct(const SparseOperands<kSteps>& operands) {
  const uint32_t positions = corePositions<Left>(operands);
  const unsigned source = sourceLane();
  FourWords dense = {};
  TwoWords stored[2] = {};
#pragma unroll
  for (int step = 0; step < kSteps; ++step) {
    const Pair<uint32_t> chunk = readFromPair(operands.b[2 * step], operands.b[2 * step + 1], (source & 2) != 0,
                                              (source & ~3U) | (source & 1) << 1, 1);
    dense[2 * step] = chunk.first;
    dense[2 * step + 1] = chunk.second;
    stored[0][step] = readWaveLane(operands.a[step][0], source);
    stored[1][step] = readWaveLane(operands.a[step][1], source);
  }
  // Lane (w g2 g1 g0 p1 p0) finds its two columns in lanes (g2 g1 p1 p0 w any).
  const unsigned lane = waveLaneId();
  const unsigned holder = (lane & 24) << 1 | (lane & 3) << 2 | (lane >> 4 & 2);
  Tile<typename Left::Sum, 2> tile;
#pragma unroll
  for (int rows = 0; rows < 2; ++rows) {
    const auto sums = smfmac<Left, Right>(stored[rows], dense, static_cast<int>(positions >> 16 * rows));
    const auto own = servesSecondWarp() ? sums.hi : sums.lo;
    const auto columns = readFromPair(own[0], own[1], (lane & 4) != 0, holder, 1);
    tile.at[rows][0] = columns.first;
    tile.at[rows][1] = columns.second;
  }
  return tile;
}

}  // namespace hipshift::tensor::cores
#endif
