// The dense product on any GPU: each lane fetches its two rows and two columns from its own warp and multiplies them.
#pragma once

#include <hipshift/tensor/formats.h>

#ifdef __HIP__
namespace hipshift::tensor {

// Adds the products of the words that one place holds at one step.
template <class Left, class Right, int kHalves, int kSteps, class Word, class Sum>
HIPSHIFT_TENSOR_INLINE void addWords(Tile<Sum, kHalves>& sums, const Operands<kHalves, kSteps, Word>& operands,
                                     int step, unsigned place) {
  const Word even = readWaveLane(operands.b[step], laneOf(2 * ownPlace(), place));
  const Word odd = readWaveLane(operands.b[step], laneOf(2 * ownPlace() + 1, place));
#pragma unroll
  for (int rows = 0; rows < kHalves; ++rows) {
    const Word row = readWaveLane(operands.a[step][rows], laneOf(ownGroup(), place));
    sums.at[rows][0] = addProducts<Left, Right>(sums.at[rows][0], row, even);
    sums.at[rows][1] = addProducts<Left, Right>(sums.at[rows][1], row, odd);
  }
}

template <class Left, class Right, int kHalves, int kSteps>
HIPSHIFT_TENSOR_INLINE Tile<typename Left::Sum, kHalves> portableProduct(Operands<kHalves, kSteps> operands) {
  Tile<typename Left::Sum, kHalves> products = {};
  // The registers used here are lost to every kernel that might make the call, so words are taken one after another.
#pragma nounroll
  for (unsigned place = 0; place < 4; ++place) {
#pragma unroll
    for (int step = 0; step < kSteps; ++step) {
      addWords<Left, Right>(products, operands, step, place);
      keepOrder();
    }
  }
  return products;
}

// NVIDIA's doubles are a chain of fused operations that starts from C and follows K. The same chain gives the same
// bits.
template <int kHalves, int kSteps>
HIPSHIFT_TENSOR_INLINE Tile<double, kHalves> multiplyAddDoubles(Operands<kHalves, kSteps, double> operands,
                                                                Tile<double, kHalves> sums) {
#pragma unroll
  for (int depth = 0; depth < 4 * kSteps; ++depth) addWords<F64, F64>(sums, operands, depth / 4, depth % 4);
  return sums;
}

}  // namespace hipshift::tensor
#endif
