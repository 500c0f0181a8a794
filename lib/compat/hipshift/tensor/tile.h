// The model under mma, mma.sp and nvcuda::wmma: one warp multiplies 16 (or 8) rows of A by 8 columns of B.
//
// Every shape and type spreads its operands in the same way. Lane 4 * group + place holds
//   of A, a word of row `group` and one of row `group + 8` (the two "halves"), for each step along K;
//   of B, a word of column `group` for each step;
//   of the result, columns 2 * place and 2 * place + 1 of its two rows.
// A word of A meets the word of B that has the same step and place. A format says which numbers a word holds.
#pragma once

#ifdef __HIP__
#include <hipshift/warp/lane.h>
#include <stdint.h>

#define HIPSHIFT_TENSOR_INLINE __device__ __forceinline__
// For the long routines: a kernel may hold hundreds of unrolled products, and must not get a copy for each.
#define HIPSHIFT_TENSOR_OUTLINE __device__ inline __attribute__((__noinline__))

namespace hipshift::tensor {

template <class Element, int kCount>
using Packed = Element __attribute__((ext_vector_type(kCount)));

using TwoWords = Packed<uint32_t, 2>;
using FourWords = Packed<uint32_t, 4>;
using EightWords = Packed<uint32_t, 8>;

// At most 16 registers, which is as much as a call passes without scratch memory.
template <int kHalves, int kSteps, class Word = uint32_t>
struct Operands {
  Word a[kSteps][kHalves];
  Word b[kSteps];
};

template <class Sum, int kHalves>
struct Tile {
  Sum at[kHalves][2];
};

// The wave lane that holds a given place of a given group of the thread's own warp.
HIPSHIFT_TENSOR_INLINE unsigned laneOf(unsigned group, unsigned place) { return warpBase() + 4 * group + place; }
HIPSHIFT_TENSOR_INLINE unsigned ownGroup() { return laneId() >> 2; }
HIPSHIFT_TENSOR_INLINE unsigned ownPlace() { return laneId() & 3; }

// The compiler's scheduler moves no instruction across this point.
HIPSHIFT_TENSOR_INLINE void keepOrder() { __builtin_amdgcn_sched_barrier(0); }

template <class Value>
struct Pair {
  Value first, second;
};

template <class Value>
HIPSHIFT_TENSOR_INLINE Pair<Value> swappedIf(bool swap, Value first, Value second) {
  return {swap ? second : first, swap ? first : second};
}

// One of two values, as the reader chooses, from both of the wave lanes `lane` and `lane | bit`. A lane offers one
// register per shuffle, so the two lanes offer theirs in opposite orders: two shuffles do the work of four.
template <class Value>
HIPSHIFT_TENSOR_INLINE Pair<Value> readFromPair(Value first, Value second, bool wantsSecond, unsigned lane,
                                                unsigned bit) {
  const Pair<Value> offered = swappedIf((waveLaneId() & bit) != 0, first, second);
  const unsigned source = wantsSecond ? lane | bit : lane;
  return swappedIf(wantsSecond, readWaveLane(offered.first, source), readWaveLane(offered.second, source ^ bit));
}

}  // namespace hipshift::tensor
#endif
