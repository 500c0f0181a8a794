// Volta's mma.m8n8k4 on halves, which has a layout of its own: a warp computes four 8x8 products, each in a quad of
// lanes and the quad 16 lanes above it. Each quad holds four rows of A and of the result, and four columns of B.
#pragma once

#include <hipshift/ptx/core.h>
#include <hipshift/tensor/accumulator.h>

#ifdef __HIP__
namespace hipshift::ptx {

enum class Major { kRow, kCol };

namespace quad_pairs {

// The lane that has the given row of A or column of B, if lanes hold whole ones.
HIPSHIFT_PTX_FUNCTION unsigned holderOf(unsigned line) { return (laneId() & 12) | (line & 4) << 2 | (line & 3); }

HIPSHIFT_PTX_FUNCTION float halfAt(uint64_t halves, unsigned index) {
  return tensor::F16::element(static_cast<uint32_t>(halves >> 16 * index), 0);
}

// Element `depth` of a row of A or a column of B.
template <bool kLanesHoldLines>
HIPSHIFT_PTX_FUNCTION float elementOf(uint64_t halves, unsigned line, unsigned depth) {
  if constexpr (kLanesHoldLines) return halfAt(readLane(halves, holderOf(line)), depth);
  return halfAt(readLane(halves, holderOf((line & 4) | depth)), line & 3);
}

// A half result is a whole row; a float one is two rows by four columns.
template <class Result>
HIPSHIFT_PTX_FUNCTION tensor::Pair<unsigned> rowAndColumn(unsigned index) {
  const unsigned lane = laneId();
  const unsigned quad = lane >> 2 & 4;
  if constexpr (std::is_same_v<Result, tensor::F16>) return {quad | (lane & 3), index};
  return {quad | (index & 2) | (lane & 1), (index & 5) | (lane & 2)};
}

template <Major kLeft, Major kRight, class Result>
HIPSHIFT_TENSOR_OUTLINE tensor::Tile<float, 4> product(uint64_t left, uint64_t right) {
  tensor::Tile<float, 4> sums = {};
#pragma nounroll
  for (unsigned depth = 0; depth < 4; ++depth) {
#pragma unroll
    for (unsigned index = 0; index < 8; ++index) {
      const auto [row, column] = rowAndColumn<Result>(index);
      sums.at[index / 2][index % 2] += elementOf < kLeft == Major::kRow > (left, row, depth) * elementOf < kRight ==
                                       Major::kCol > (right, column, depth);
    }
  }
  return sums;
}

// Half addends, moved to where the float results are.
HIPSHIFT_PTX_FUNCTION tensor::Tile<float, 4> rearranged(Vector<uint32_t, 4> addend) {
  tensor::Tile<float, 4> sums;
#pragma unroll
  for (int index = 0; index < 8; ++index) {
    const auto [row, column] = rowAndColumn<tensor::F32>(index);
    const uint64_t columns = addend[index / 4 * 2] | uint64_t{addend[index / 4 * 2 + 1]} << 32;
    sums.at[index / 2][index % 2] = halfAt(readLane(columns, holderOf(row)), column & 3);
  }
  return sums;
}

template <class Kind>
using Registers = Vector<typename Kind::Word, 8 / Kind::kPerWord>;

}  // namespace quad_pairs

template <Major kLeft, Major kRight, class Result, class Addend>
HIPSHIFT_PTX_FUNCTION quad_pairs::Registers<Result> mmaQuadPairs(In<Vector<uint32_t, 2>> left,
                                                                 In<Vector<uint32_t, 2>> right,
                                                                 In<quad_pairs::Registers<Addend>> addend) {
  tensor::Tile<float, 4> sums;
  if constexpr (std::is_same_v<Result, Addend>) {
    sums = tensor::unpackTile<Addend, 4>(&addend);
  } else {
    sums = quad_pairs::rearranged(addend.value);
  }
  const auto products = quad_pairs::product<kLeft, kRight, Result>(__builtin_bit_cast(uint64_t, left),
                                                                   __builtin_bit_cast(uint64_t, right));
  quad_pairs::Registers<Result> result;
  tensor::packTile<Result>(&result, tensor::accumulate<false>(sums, products));
  return result;
}

}  // namespace hipshift::ptx
#endif
