// D = A * B + C, on the GPU's matrix cores where they can be used and by the portable path elsewhere.
#pragma once

#include <hipshift/tensor/accumulator.h>
#include <hipshift/tensor/cdna.h>
#include <hipshift/tensor/chained.h>
#include <hipshift/tensor/portable.h>
#include <hipshift/tensor/rdna.h>

#ifdef __HIP__
namespace hipshift::tensor {

// Adding C belongs in here. Shared with the tuned path, the addition would be put off by the compiler, which would
// then keep the products of a whole unrolled loop in registers.
template <bool kSaturates, class Left, class Right, class Sum, int kHalves, int kSteps>
HIPSHIFT_TENSOR_OUTLINE Tile<Sum, kHalves> slowMultiplyAdd(Operands<kHalves, kSteps> operands,
                                                           Tile<Sum, kHalves> sums) {
#ifdef HIPSHIFT_TENSOR_MFMA
  if constexpr (cores::kFlushes<Left, Right>) {
    if (cores::usable()) return accumulate<kSaturates>(sums, cores::productAsFloats<Left, Right>(operands));
  }
#endif
  return accumulate<kSaturates>(sums, portableProduct<Left, Right>(operands));
}

template <bool kSaturates, class Left, class Right, bool kWholeWave = false, class Sum, int kHalves, int kSteps,
          class Word>
HIPSHIFT_TENSOR_INLINE Tile<Sum, kHalves> multiplyAdd(Operands<kHalves, kSteps, Word> operands,
                                                      Tile<Sum, kHalves> sums) {
  if constexpr (std::is_same_v<Left, F64>) {
    return multiplyAddDoubles(operands, sums);
#ifdef HIPSHIFT_TENSOR_CHAINS
  } else if constexpr (held::kHolds<Left, Right> && !kSaturates && kHalves == 2 && kSteps == 2) {
    return held::chainedMultiplyAdd<Left>(operands, sums);
#endif
  } else {
#ifdef HIPSHIFT_TENSOR_CORES
    if constexpr (cores::kMultiplies<Left>) {
      const bool exact = cores::staysExact<Left, Right>(operands);
      // Two tests and no `else`: AMD's back end would keep the old sums alive beside the new ones in both branches.
      if (__builtin_expect(cores::usable<kWholeWave>(exact), true)) {
        sums = accumulate<kSaturates>(sums, cores::product<Left, Right>(operands));
      }
      if (__builtin_expect(cores::usable<kWholeWave>(exact), true)) return sums;
    }
#endif
    return slowMultiplyAdd<kSaturates, Left, Right>(operands, sums);
  }
}

}  // namespace hipshift::tensor
#endif
