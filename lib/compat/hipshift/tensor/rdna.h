// The dense product on the matrix cores of gfx11 and gfx12 (WMMA), where a wave is one warp.
//
// Lane l gives WMMA row l % 16 of A and column l % 16 of B: on gfx11 the words of all four places, and on gfx12 those
// of two. It receives eight rows of column l % 16. Rows and columns are numbered so that each result lands in the lane
// that wants it or in the one four lanes away. Below, a lane has the bits (g2 g1 g0 p1 p0) of its group and place.
#pragma once

#include <hipshift/tensor/formats.h>
#include <hipshift/tensor/target.h>

#ifdef HIPSHIFT_TENSOR_WMMA
namespace hipshift::tensor::cores {

#ifdef __GFX12__
constexpr bool kIsGfx12 = true;
#else
constexpr bool kIsGfx12 = false;
#endif

template <class Left>
constexpr bool kMultiplies = Left::kBits != 1;

// mma needs all 32 lanes of the warp, and they are the whole wave.
template <bool kWholeWave = true>
HIPSHIFT_TENSOR_INLINE bool usable(bool agrees = true) {
  return __builtin_constant_p(agrees) ? agrees : ballot(!agrees) == 0;
}

// There is no WMMA for tf32. Its 11 bits are the sum of two bfloat16, unless it is not finite or is below 2^-116.
HIPSHIFT_TENSOR_INLINE bool splitsIntoBfloats(uint32_t tf32) {
  const uint32_t size = tf32 & 0x7fffe000U;
  return size == 0 || (size >= (127U - 116U) << 23 && size < 0x7f800000U);
}

HIPSHIFT_TENSOR_INLINE uint32_t asTwoBfloats(uint32_t tf32) {
  const float rest = Tf32::element(tf32, 0) - Bf16::element(tf32, 1);
  return (tf32 & 0xffff0000U) | __builtin_bit_cast(uint32_t, rest) >> 16;
}

// Each step becomes two. B's parts change places in the second, so that each part of A meets both.
template <int kHalves, int kSteps>
HIPSHIFT_TENSOR_INLINE Operands<kHalves, 2 * kSteps> asBfloats(Operands<kHalves, kSteps> operands) {
  Operands<kHalves, 2 * kSteps> parts;
#pragma unroll
  for (int step = 0; step < 2 * kSteps; ++step) {
#pragma unroll
    for (int rows = 0; rows < kHalves; ++rows) parts.a[step][rows] = asTwoBfloats(operands.a[step / 2][rows]);
    parts.b[step] = __builtin_rotateleft32(asTwoBfloats(operands.b[step / 2]), 16 * (step % 2));
  }
  return parts;
}

template <class Left, class Right, int kHalves, int kSteps>
HIPSHIFT_TENSOR_INLINE bool staysExact([[maybe_unused]] const Operands<kHalves, kSteps>& operands) {
  bool exact = true;
  if constexpr (std::is_same_v<Left, Tf32>) {
#pragma unroll
    for (int step = 0; step < kSteps; ++step) {
#pragma unroll
      for (const uint32_t word : operands.a[step]) exact &= splitsIntoBfloats(word);
      exact &= splitsIntoBfloats(operands.b[step]);
    }
  }
  return exact;
}

// What this lane gives WMMA. Its row is (half g1 g0 g2) on gfx11 and (g2 half g1 g0) on gfx12, so that on both the
// results of lane (g2 any odd p1 p0) are the rows (half g1 g0) of the column (p1 p0 odd).
constexpr int kPlaces = kIsGfx12 ? 2 : 4;
HIPSHIFT_TENSOR_INLINE unsigned firstPlace() { return kIsGfx12 ? laneId() >> 3 & 2 : 0; }
HIPSHIFT_TENSOR_INLINE bool servesSecondHalf() { return (laneId() & (kIsGfx12 ? 4 : 8)) != 0; }
HIPSHIFT_TENSOR_INLINE unsigned rowGroup() {
  const unsigned lane = laneId();
  return kIsGfx12 ? (lane >> 1 & 4) | (lane & 3) : (lane & 1) << 2 | (lane >> 1 & 3);
}
HIPSHIFT_TENSOR_INLINE unsigned columnGroup() { return (laneId() & 3) << 1 | (laneId() >> 2 & 1); }

// The words of this lane's row at an even place and the next.
template <int kHalves>
HIPSHIFT_TENSOR_INLINE Pair<uint32_t> rowWords(const uint32_t (&halves)[kHalves], unsigned place) {
  return readFromPair(halves[0], halves[kHalves - 1], servesSecondHalf(), laneOf(rowGroup(), place), 1);
}

template <class Sum, int kHalves>
HIPSHIFT_TENSOR_INLINE Tile<Sum, kHalves> tileOf(Packed<Sum, 8> sums) {
  const unsigned lane = laneId();
  Tile<Sum, kHalves> tile;
#pragma unroll
  for (int rows = 0; rows < kHalves; ++rows) {
    const auto fourRows = rows == 0 ? sums.lo : sums.hi;
    const auto twoRows = (lane & 8) != 0 ? fourRows.hi : fourRows.lo;
    const auto columns = readFromPair(twoRows[0], twoRows[1], (lane & 4) != 0, lane & ~4U, 4);
    tile.at[rows][0] = columns.first;
    tile.at[rows][1] = columns.second;
  }
  return tile;
}

template <class Left, class Right, class Sums>
HIPSHIFT_TENSOR_INLINE Sums wmmaOfGfx11(EightWords row, EightWords column, Sums sums) {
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

template <class Left, class Right, class Sums>
HIPSHIFT_TENSOR_INLINE Sums wmmaOfGfx12(FourWords row, FourWords column, Sums sums) {
  using Ints = Packed<int, 2>;
  if constexpr (std::is_same_v<Left, F16>) {
    using Halves = Packed<_Float16, 8>;
    return __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12(Halves(row), Halves(column), sums);
  } else if constexpr (std::is_same_v<Left, Bf16>) {
    using Shorts = Packed<short, 8>;
    return __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32_gfx12(Shorts(row), Shorts(column), sums);
  } else if constexpr (kIsByteFloat<Left>) {
    return HIPSHIFT_TENSOR_ON_BYTE_FLOATS(Left, Right, __builtin_amdgcn_wmma_f32_16x16x16, _w32_gfx12, Ints(row.lo),
                                          Ints(column.lo), sums);
  } else if constexpr (Left::kBits == 8) {
    return __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32_gfx12(Left::kSigned, Ints(row.lo), Right::kSigned,
                                                            Ints(column.lo), sums, false);
  } else {
    return __builtin_amdgcn_wmma_i32_16x16x32_iu4_w32_gfx12(Left::kSigned, Ints(row.lo), Right::kSigned,
                                                            Ints(column.lo), sums, false);
  }
}

// How many steps of K one instruction is given.
template <class Kind, int kSteps>
constexpr int kStride = Kind::kBits == 16 && kSteps > 1 ? 2 : 1;

template <class Left, class Right, int kHalves, int kSteps>
HIPSHIFT_TENSOR_INLINE Tile<typename Left::Sum, kHalves> nativeProduct(Operands<kHalves, kSteps> operands) {
  Packed<typename Left::Sum, 8> sums = {};
#pragma unroll
  for (int first = 0; first < kSteps; first += kStride<Left, kSteps>) {
    Packed<uint32_t, 2 * kPlaces> row = {};
    Packed<uint32_t, 2 * kPlaces> column = {};
#pragma unroll
    for (int word = 0; word < kPlaces * kStride<Left, kSteps>; word += 2) {
      const int step = first + word / kPlaces;
      const unsigned place = firstPlace() + word % kPlaces;
      const Pair<uint32_t> words = rowWords(operands.a[step], place);
      row[word] = words.first;
      row[word + 1] = words.second;
      column[word] = readWaveLane(operands.b[step], laneOf(columnGroup(), place));
      column[word + 1] = readWaveLane(operands.b[step], laneOf(columnGroup(), place + 1));
    }
    if constexpr (kIsGfx12) {
      sums = wmmaOfGfx12<Left, Right>(row, column, sums);
    } else {
      sums = wmmaOfGfx11<Left, Right>(row, column, sums);
    }
  }
  return tileOf<typename Left::Sum, kHalves>(sums);
}

template <class Left, class Right, int kHalves, int kSteps>
HIPSHIFT_TENSOR_INLINE Tile<typename Left::Sum, kHalves> product(Operands<kHalves, kSteps> operands) {
  if constexpr (std::is_same_v<Left, Tf32>) {
    return nativeProduct<Bf16, Bf16>(asBfloats(operands));
  } else if constexpr (!kIsGfx12 && Left::kBits == 4) {
    return nativeProduct<S8, S8>(widened<Left, Right>(operands));
  } else if constexpr (!kIsGfx12 && kIsByteFloat<Left>) {
    return nativeProduct<F16, F16>(widened<Left, Right>(operands));
  } else {
    return nativeProduct<Left, Right>(operands);
  }
}

}  // namespace hipshift::tensor::cores
#endif
