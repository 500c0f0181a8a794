// The sparse product on the matrix cores of gfx12 (SWMMAC), with the lanes of <hipshift/tensor/rdna.h>.
//
// For each step, a lane gives two stored words of its row, and the two chunks of its column that they stand for.
#pragma once

#include <hipshift/tensor/rdna.h>
#include <hipshift/tensor/sparse_layout.h>

#ifdef HIPSHIFT_TENSOR_SWMMAC
namespace hipshift::tensor::cores {

// SWMMAC places 4-bit integers one by one, where mma.sp places them in pairs.
template <class Left, class Right>
constexpr bool kMultipliesSparse = Left::kBits == 16 || Left::kBits == 8;

template <class Left, class Right, class Sums>
HIPSHIFT_TENSOR_INLINE Sums swmmac(FourWords stored, EightWords dense, Sums sums, short positions) {
  if constexpr (std::is_same_v<Left, F16>) {
    return __builtin_amdgcn_swmmac_f32_16x16x32_f16_w32(Packed<_Float16, 8>(stored), Packed<_Float16, 16>(dense), sums,
                                                        positions);
  } else if constexpr (std::is_same_v<Left, Bf16>) {
    return __builtin_amdgcn_swmmac_f32_16x16x32_bf16_w32(Packed<short, 8>(stored), Packed<short, 16>(dense), sums,
                                                         positions);
  } else if constexpr (kIsByteFloat<Left>) {
    return HIPSHIFT_TENSOR_ON_BYTE_FLOATS(Left, Right, __builtin_amdgcn_swmmac_f32_16x16x32, _w32,
                                          Packed<int, 2>(stored.lo), Packed<int, 4>(dense.lo), sums, positions);
  } else {
    return __builtin_amdgcn_swmmac_i32_16x16x32_iu8_w32(Left::kSigned, Packed<int, 2>(stored.lo), Right::kSigned,
                                                        Packed<int, 4>(dense.lo), sums, positions, false);
  }
}

// The positions must rise.
template <class Left, class Right, int kSteps>
HIPSHIFT_TENSOR_INLINE Tile<typename Left::Sum, 2> sparseProduct(const SparseOperands<kSteps>& operands) {
  constexpr int kWords = 2 * kStride<Left, kSteps>;
  constexpr int kWidth = kHasByteUnits<Left> ? 8 : 4;
  Packed<typename Left::Sum, 8> sums = {};
#pragma unroll
  for (int first = 0; first < kSteps; first += kStride<Left, kSteps>) {
    FourWords stored = {};
    EightWords dense = {};
    uint32_t positions = 0x4444U << kWidth * kWords;  // unused nibbles say "0 and 1"
#pragma unroll
    for (int word = 0; word < kWords; word += 2) {
      const Pair<uint32_t> words = rowWords(operands.a[first + word / 2], firstPlace());
      stored[word] = words.first;
      stored[word + 1] = words.second;
    }
#pragma unroll
    for (int word = 0; word < kWords; ++word) {
      const int step = first + word / 2;
      const unsigned odd = word % 2;
      const unsigned holder = laneOf(rowGroup(), firstPlace() + odd);
      positions |= positionsOf<Left>(operands, holder, step, servesSecondHalf()) << kWidth * word;
      const Pair<uint32_t> chunk = readFromPair(operands.b[2 * step], operands.b[2 * step + 1], firstPlace() != 0,
                                                laneOf(columnGroup(), 2 * odd), 1);
      dense[2 * word] = chunk.first;
      dense[2 * word + 1] = chunk.second;
    }
    sums = swmmac<Left, Right>(stored, dense, sums, static_cast<short>(positions));
  }
  return tileOf<typename Left::Sum, 2>(sums);
}

}  // namespace hipshift::tensor::cores
#endif
