// D = A * B + C: chooses between the GPU's matrix cores (namespace cores, one header a family) and the portable path.
//
// HIPSHIFT_PORTABLE_MMA keeps off the matrix cores. HIPSHIFT_MMA_WHOLE_WAVES promises that both warps of a 64-lane wave
// reach each product together; without a test between products, the compiler can share their operands' shuffles.
#pragma once

#include <hipshift/tensor/portable.h>

#ifdef __HIP__
#if !defined(HIPSHIFT_PORTABLE_MMA) && (defined(__gfx90a__) || defined(__gfx942__))
#define HIPSHIFT_TENSOR_CORES
#include <hipshift/tensor/cdna.h>
#elif !defined(HIPSHIFT_PORTABLE_MMA) && defined(__GFX11__) && __has_builtin(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32)
#define HIPSHIFT_TENSOR_CORES
#include <hipshift/tensor/rdna.h>
#endif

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
