// A product that takes and gives CUDA's layout, and yet stays in the cores' layout from one product to the next.
//
// It tells the optimiser something true: what its result would be if it were held. A later product in the same block of
// code asks for just that, so the shuffles between the two are left without a use. This needs no knowledge of the
// variables that the sums pass through. Where the optimiser does not see it, the product only takes longer.
#pragma once

#include <hipshift/language/promises.h>
#include <hipshift/tensor/accumulator.h>
#include <hipshift/tensor/held.h>

#if defined(HIPSHIFT_TENSOR_HOLDS) && defined(HIPSHIFT_TENSOR_PROVED_WHOLE) && defined(__OPTIMIZE__)
#define HIPSHIFT_TENSOR_CHAINS

namespace hipshift::tensor::held {

HIPSHIFT_TENSOR_INLINE void tell(uint32_t asked, uint32_t known) { __builtin_assume(asked == known); }

// A loop that did nothing else would be deleted.
template <int kCount, class Telling>
HIPSHIFT_TENSOR_INLINE void tellEach(Telling telling) {
  if constexpr (kCount > 1) tellEach<kCount - 1>(telling);
  telling(kCount - 1);
}

// The word itself, which the optimiser cannot know until it is told.
HIPSHIFT_TENSOR_INLINE uint32_t echoOf(uint32_t word) {
  constexpr int kFromOwnLane = 0xe4;
  return __builtin_amdgcn_mov_dpp(word, kFromOwnLane, 15, 15, true);
}

HIPSHIFT_TENSOR_INLINE bool wasToldOf(uint32_t word) {
  const uint32_t difference = echoOf(word) ^ word;
  return __builtin_constant_p(difference);
}

// With no branch, which would end the block of code.
HIPSHIFT_TENSOR_INLINE FourWords chosen(bool takesFirst, FourWords first, FourWords second) {
  return takesFirst ? first : second;
}

// All goes in and out as vectors of words, since the optimiser does not look through structs or casts in time.
// The simulator knows this function by its name.
template <class Kind, class Sum>
HIPSHIFT_TENSOR_INLINE FourWords linkOfChain(FourWords rows, TwoWords columns, FourWords addend) {
  using Sums = Packed<std::conditional_t<std::is_integral_v<Sum>, uint32_t, Sum>, 4>;
  const auto sum = [](FourWords one, FourWords other) { return FourWords(Sums(one) + Sums(other)); };
  const FourWords left = {asHeld(rows[0]), asHeld(rows[1]), asHeld(rows[2]), asHeld(rows[3])};
  const TwoWords right = {asHeld(columns[0]), asHeld(columns[1])};

  const uint32_t anyBits = addend[0] | addend[1] | addend[2] | addend[3];
  bool isZero = __builtin_constant_p(anyBits);
  isZero &= anyBits == 0;
  const FourWords heldAddend = chosen(isZero, {}, hold(addend));
  // A product that starts a chain adds in CUDA's layout, so that one that stands alone needs no `hold`.
  bool goesOn = wasToldOf(addend[0]);
  goesOn |= isZero;
  const auto product = FourWords(multiplyAdd<Kind>(left, right, Packed<Sum, 4>(chosen(goesOn, heldAddend, {}))));
  const FourWords released = release(product);
  const FourWords result = chosen(goesOn, released, sum(addend, released));

  // Of two equal values the optimiser keeps the earlier.
  const FourWords held = chosen(goesOn, product, sum(heldAddend, product));
  const uint32_t known[] = {held[0], held[1], held[2], held[3]};
  const FourWords asked = hold(result);
  tellEach<4>([&](int word) { tell(asked[word], known[word]); });
  tell(echoOf(result[0]), result[0]);
  return result;
}

template <class Kind, class Sum>
HIPSHIFT_TENSOR_INLINE FourWords productAlone(FourWords rows, TwoWords columns, FourWords addend) {
  const Operands<2, 2> operands = {{{rows[0], rows[1]}, {rows[2], rows[3]}}, {columns[0], columns[1]}};
  return __builtin_bit_cast(
      FourWords, accumulate<false>(__builtin_bit_cast(Tile<Sum, 2>, addend), cores::product<Kind, Kind>(operands)));
}

// The call goes through a pointer that is known only inside the kernel, once its loops are unrolled. Until then a
// product is small, and does not keep them from it. LLVM then inlines it, and optimises the kernel once more.
template <class Kind, class Sum>
HIPSHIFT_TENSOR_INLINE Tile<Sum, 2> chainedMultiplyAdd(Operands<2, 2> operands, Tile<Sum, 2> tile) {
  const auto product = wasPromised(kIsInKernel) ? &linkOfChain<Kind, Sum> : &productAlone<Kind, Sum>;
  return __builtin_bit_cast(Tile<Sum, 2>,
                            product(__builtin_bit_cast(FourWords, operands.a), __builtin_bit_cast(TwoWords, operands.b),
                                    __builtin_bit_cast(FourWords, tile)));
}

}  // namespace hipshift::tensor::held
#endif
