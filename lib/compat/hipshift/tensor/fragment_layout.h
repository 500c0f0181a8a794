// Where the elements of an nvcuda::wmma fragment are. CUDA leaves this unspecified, but programs rely on what Ampere
// and Hopper do, so it is the same here.
//
// A product is cut into the tiles of <hipshift/tensor/tile.h>. Its longer side gives the tiles their 16 rows: A, except
// in 8x32x16, which is computed transposed. A "line" is a row of A or a column of B.
#pragma once

#include <hipshift/tensor/formats.h>

#ifdef __HIP__
namespace hipshift::tensor {

template <int kRows, int kColumns>
struct Tiling {
  static constexpr bool kTransposed = kColumns > kRows;
  static constexpr int kLong = kTransposed ? kColumns : kRows;
  static constexpr int kShort = kTransposed ? kRows : kColumns;
  static constexpr int kHalves = kLong == 8 ? 1 : 2;
  static constexpr int kLongTiles = kLong / 8 / kHalves;
  static constexpr int kShortTiles = kShort / 8;
  static constexpr int kSums = kRows * kColumns / kWarpLanes;

  // Where an accumulator's element is in a matrix in memory.
  static HIPSHIFT_TENSOR_INLINE size_t offsetOfSum(int index, size_t stride, bool columnMajor) {
    const int tile = index / (2 * kHalves);
    const unsigned along = ownGroup() + 8 * (index / 2 % kHalves) + 16 * (tile / kShortTiles);
    const unsigned across = 2 * ownPlace() + index % 2 + 8 * (tile % kShortTiles);
    return columnMajor == kTransposed ? along * stride + across : across * stride + along;
  }
};

// The words of A or B are ordered by tile, then step, then half.
template <class Kind, int kLines, int kDepth, int kHalves>
struct OperandLayout {
  static constexpr int kSteps = kDepth / 4 / Kind::kPerWord;
  static constexpr int kWords = kLines / 8 * kSteps;

  static HIPSHIFT_TENSOR_INLINE unsigned lineOf(int word) {
    return ownGroup() + 8 * (word % kHalves + word / (kHalves * kSteps) * kHalves);
  }
  // In words.
  static HIPSHIFT_TENSOR_INLINE unsigned depthOf(int word) { return ownPlace() + 4 * (word / kHalves % kSteps); }
};

}  // namespace hipshift::tensor
#endif
