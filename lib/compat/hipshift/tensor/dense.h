// D = A * B + C, on the GPU's matrix cores where they can be used and by the portable path elsewhere.
#pragma once

#include <hipshift/tensor/cdna.h>
#include <hipshift/tensor/portable.h>
#include <hipshift/tensor/rdna.h>

#ifdef __HIP__
namespace hipshift::tensor {

template <bool kSaturates, class Left, class Right, class Sum, int kHalves, int kSteps, class Word>
HIPSHIFT_TENSOR_INLINE Tile<Sum, kHalves> multiplyAdd(Operands<kHalves, kSteps, Word> operands,
                                                      Tile<Sum, kHalves> sums) {
  if constexpr (std::is_same_v<Left, F64>) {
    return multiplyAddDoubles(operands, sums);
  } else {
#ifdef HIPSHIFT_TENSOR_CORES
    if constexpr (cores::kMultiplies<Left>) {
      // Two tests and no `else`: AMD's back end would keep the old sums alive beside the new ones in both branches.
      if (__builtin_expect(cores::usable(), true)) {
        sums = accumulate<kSaturates>(sums, cores::product<Left, Right>(operands));
      }
      if (__builtin_expect(cores::usable(), true)) return sums;
    }
#endif
    return portableMultiplyAdd<kSaturates, Left, Right>(operands, sums);
  }
}

}  // namespace hipshift::tensor
#endif
