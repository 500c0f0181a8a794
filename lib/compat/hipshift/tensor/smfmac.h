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

// What a core lane gives one SMFMAC of A: half of the rows, of both warps.
struct SparseRows {
  TwoWords stored = {};
  uint32_t positions = 0;  // a nibble or a byte for each word
};

template <class Kind, int kSteps>
HIPSHIFT_TENSOR_INLINE SparseRows rowsInCoreLanes(const SparseOperands<kSteps>& operands, int rows) {
  constexpr int kWidth = kHasByteUnits<Kind> ? 8 : 4;
  // For the second half the warps change places, so that a lane's four sums fit into one result's registers.
  const unsigned source = sourceLane() ^ 32 * rows;
  SparseRows part;
  // Unused nibbles say "0 and 1".
  if constexpr (kSteps == 1) part.positions = 0x44U << kWidth;
#pragma unroll
  for (int step = 0; step < kSteps; ++step) {
    part.stored[step] = readWaveLane(operands.a[step][rows], source);
    part.positions |= positionsOf<Kind>(operands, source, step, rows) << kWidth * step;
  }
  return part;
}

// Puts the two positions in each nibble in rising order, and with them the halves of the word that it describes.
HIPSHIFT_TENSOR_INLINE void sortHalves(SparseRows& top, SparseRows& bottom) {
  uint32_t positions = top.positions | bottom.positions << 16;
  const uint32_t first = positions & 0x33333333U;
  const uint32_t second = positions >> 2 & 0x33333333U;
  const uint32_t falls = (first + (second ^ 0x33333333U)) >> 2 & 0x11111111U;
  positions ^= ((first ^ second) & ((falls << 2) - falls)) * 5;
  const auto turned = [&](uint32_t two, int nibble) {
    return __builtin_amdgcn_alignbit(two, two, (falls << 4 >> 4 * nibble) & 16);
  };
  top = {{turned(top.stored[0], 0), turned(top.stored[1], 1)}, positions};
  bottom = {{turned(bottom.stored[0], 4), turned(bottom.stored[1], 5)}, positions >> 16};
}

// Lane (w g2 g1 g0 p1 p0) has column e of its row g + 8 * h in the core lane (g2 g1 p1 p0 w e), as word (h^w g0).
template <bool kToCore, class Sum>
HIPSHIFT_TENSOR_INLINE Tile<Sum, 2> movedSparseSums(Tile<Sum, 2> tile) {
  const unsigned lane = waveLaneId();
  const unsigned source = kToCore ? (lane & 2) << 4 | (lane >> 1 & 24) | (lane >> 2 & 3)
                                  : (lane & 24) << 1 | (lane & 3) << 2 | (lane >> 4 & 2);
  const auto pairOf = [&](int rows) {
    return readFromPair(tile.at[rows][0], tile.at[rows][1], (lane & (kToCore ? 1 : 4)) != 0, source, kToCore ? 4 : 1);
  };
  const auto [top, bottom] = swappedIf((lane & (kToCore ? 2 : 32)) != 0, pairOf(0), pairOf(1));
  return {{{top.first, top.second}, {bottom.first, bottom.second}}};
}

// The positions must rise, unless they are of 16-bit units and are sorted here. The sums are in the core's lanes.
template <class Left, class Right, bool kSorts = false, class Sum, int kSteps>
HIPSHIFT_TENSOR_INLINE Tile<Sum, 2> sparseSumsInCoreLanes(const SparseOperands<kSteps>& operands, Tile<Sum, 2> tile) {
  const unsigned source = sourceLane();
  FourWords dense = {};
#pragma unroll
  for (int step = 0; step < kSteps; ++step) {
    const Pair<uint32_t> chunk = readFromPair(operands.b[2 * step], operands.b[2 * step + 1], (source & 2) != 0,
                                              (source & ~3U) | (source & 1) << 1, 1);
    dense[2 * step] = chunk.first;
    dense[2 * step + 1] = chunk.second;
  }
  SparseRows top = rowsInCoreLanes<Left>(operands, 0);
  SparseRows bottom = rowsInCoreLanes<Left>(operands, 1);
  if constexpr (kSorts) sortHalves(top, bottom);
  auto sums = __builtin_bit_cast(Packed<Sum, 4>, tile);
  const auto withTop = smfmac<Left, Right>(top.stored, dense, static_cast<int>(top.positions), sums);
  const auto withBottom = smfmac<Left, Right>(bottom.stored, dense, static_cast<int>(bottom.positions), sums);
  // The other half of each mixes the two warps.
  const bool isSecond = servesSecondWarp();
  sums.lo = isSecond ? withBottom.lo : withTop.lo;
  sums.hi = isSecond ? withTop.hi : withBottom.hi;
  return __builtin_bit_cast(Tile<Sum, 2>, sums);
}

template <class Left, class Right, int kSteps>
HIPSHIFT_TENSOR_INLINE Tile<typename Left::Sum, 2> sparseProduct(const SparseOperands<kSteps>& operands) {
  return movedSparseSums<false>(sparseSumsInCoreLanes<Left, Right>(operands, Tile<typename Left::Sum, 2>{}));
}

}  // namespace hipshift::tensor::cores
#endif
