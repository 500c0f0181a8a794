// The dense product on the matrix cores of gfx1100 (WMMA), where a wave is one warp.
//
// WMMA wants a whole row of A and a whole column of B in each of 16 lanes, repeated in the other 16. Lane l receives
// column l % 16 of rows 2 * i + l / 16. Rows and columns are numbered so that each result lands in the lane that wants
// it or in the one four lanes away. Below, a lane has the bits (g2 g1 g0 p1 p0) of its group and place.
#pragma once

#include <hipshift/tensor/formats.h>
#include <hipshift/tensor/target.h>

#ifdef HIPSHIFT_TENSOR_WMMA
namespace hipshift::tensor::cores {

template <class Left>
constexpr bool kMultiplies = Left::kBits != 1 && !std::is_same_v<Left, Tf32>;

// mma needs all 32 lanes of the warp, and they are the whole wave.
HIPSHIFT_TENSOR_INLINE bool usable() { return true; }

using EightWords = Packed<uint32_t, 8>;

template <class Left, class Right, class Sums>
HIPSHIFT_TENSOR_INLINE Sums wmma(EightWords row, EightWords column, Sums sums) {
  if constexpr (std::is_same_v<Left, F16>) {
    using Halves = Packed<_Float16, 16>;
    return __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(Halves(row), Halves(column), sums);
  } else if constexpr (std::is_same_v<Left, Bf16>) {
    using Shorts = Packed<short, 16>;
    return __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32(Shorts(row), Shorts(column), sums);
  } else {
    using Ints = Packed<int, 4>;
    return __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(Left::kSigned, Ints(row.lo), Right::kSigned, Ints(column.lo),
                                                      sums, false);
  }
}

template <class Left, class Right, int kHalves, int kSteps>
HIPSHIFT_TENSOR_INLINE Tile<typename Left::Sum, kHalves> nativeProduct(Operands<kHalves, kSteps> operands) {
  constexpr int kStride = Left::kBits == 16 && kSteps > 1 ? 2 : 1;
  const unsigned lane = laneId();
  const unsigned rowGroup = (lane & 1) << 2 | (lane >> 1 & 3);     // WMMA's row is (half g1 g0 g2)
  const unsigned columnGroup = (lane & 3) << 1 | (lane >> 2 & 1);  // its column is (any odd p1 p0)
  Packed<typename Left::Sum, 8> sums = {};
#pragma unroll
  for (int first = 0; first < kSteps; first += kStride) {
    EightWords row = {};
    EightWords column = {};
#pragma unroll
    for (int word = 0; word < 4 * kStride; word += 2) {
      const int step = first + word / 4;
      const unsigned place = word % 4;
      const Pair<uint32_t> words =
          readFromPair(operands.a[step][0], operands.a[step][kHalves - 1], (lane & 8) != 0, laneOf(rowGroup, place), 1);
      row[word] = words.first;
      row[word + 1] = words.second;
      column[word] = readWaveLane(operands.b[step], laneOf(columnGroup, place));
      column[word + 1] = readWaveLane(operands.b[step], laneOf(columnGroup, place + 1));
    }
    sums = wmma<Left, Right>(row, column, sums);
  }
  Tile<typename Left::Sum, kHalves> tile;
#pragma unroll
  for (int rows = 0; rows < kHalves; ++rows) {
    const auto eightRows = rows == 0 ? sums.lo : sums.hi;
    const auto twoRows = (lane & 8) != 0 ? eightRows.hi : eightRows.lo;
    const auto columns = readFromPair(twoRows[0], twoRows[1], (lane & 4) != 0, lane & ~4U, 4);
    tile.at[rows][0] = columns.first;
    tile.at[rows][1] = columns.second;
  }
  return tile;
}

template <class Left, class Right, int kHalves, int kSteps>
HIPSHIFT_TENSOR_INLINE Tile<typename Left::Sum, kHalves> product(Operands<kHalves, kSteps> operands) {
  if constexpr (Left::kBits == 4) {
    return nativeProduct<S8, S8>(widened<Left, Right>(operands));
  } else if constexpr (kIsOneOf<Left, E4m3, E5m2>) {
    return nativeProduct<F16, F16>(widened<Left, Right>(operands));
  } else {
    return nativeProduct<Left, Right>(operands);
  }
}

}  // namespace hipshift::tensor::cores
#endif
