// CUDA's warp functions with a mask, on the whole wave: for code that is written for both 32 and 64 lanes.
//
// Unlike HIP's, they need no compiler flag and take a mask of any type. A 32-bit mask with every bit set stands for the
// whole wave; any other mask names wave lanes. Masks that come back have 64 bits.
#pragma once

#include <hipshift/warp/lane_set.h>
#include <hipshift/warp/warp_operand.h>

#if defined(__cplusplus) && defined(__HIP__)

namespace hipshift {

template <class Mask>
__device__ __forceinline__ LaneSet lanesOfWaveMask(Mask mask) {
  const LaneSet active = waveBallot(true);
  if (sizeof(Mask) == sizeof(LaneSet)) return active & static_cast<LaneSet>(mask);
  return static_cast<unsigned>(mask) == kFullMask ? active : active & static_cast<unsigned>(mask);
}

}  // namespace hipshift

// The value travels as an integer, since HIP has no shuffle without a mask for bfloat16.
#define HIPSHIFT_DEFINE_SHUFFLE(name, Operand, hipShuffle)                                                           \
  template <class Mask, class Value>                                                                                 \
  __device__ __forceinline__ hipshift::Shuffled<Value> name(Mask, HIPSHIFT_MAYBE_UNSET Value value, Operand operand, \
                                                            int width = warpSize) {                                  \
    hipshift::Shuffled<Value> result = value;                                                                        \
    std::conditional_t<sizeof(result) <= 4, int, long long> bits = 0;                                                \
    __builtin_memcpy(&bits, static_cast<const void*>(&result), sizeof(result));                                      \
    bits = hipShuffle(bits, operand, width);                                                                         \
    __builtin_memcpy(static_cast<void*>(&result), &bits, sizeof(result));                                            \
    return result;                                                                                                   \
  }
HIPSHIFT_DEFINE_SHUFFLE(hipshift_wave_shfl_sync, int, __shfl)
HIPSHIFT_DEFINE_SHUFFLE(hipshift_wave_shfl_up_sync, unsigned, __shfl_up)
HIPSHIFT_DEFINE_SHUFFLE(hipshift_wave_shfl_down_sync, unsigned, __shfl_down)
HIPSHIFT_DEFINE_SHUFFLE(hipshift_wave_shfl_xor_sync, int, __shfl_xor)
#undef HIPSHIFT_DEFINE_SHUFFLE

template <class Mask>
__device__ __forceinline__ unsigned long long hipshift_wave_ballot_sync(Mask mask, int predicate) {
  return hipshift::waveBallot(predicate != 0) & hipshift::lanesOfWaveMask(mask);
}

template <class Mask>
__device__ __forceinline__ int hipshift_wave_any_sync(Mask mask, int predicate) {
  return hipshift_wave_ballot_sync(mask, predicate) != 0;
}

template <class Mask>
__device__ __forceinline__ int hipshift_wave_all_sync(Mask mask, int predicate) {
  return hipshift_wave_ballot_sync(mask, predicate == 0) == 0;
}

template <class Mask>
__device__ __forceinline__ int hipshift_wave_uni_sync(Mask mask, int predicate) {
  const hipshift::LaneSet yes = hipshift_wave_ballot_sync(mask, predicate);
  return yes == 0 || yes == hipshift::lanesOfWaveMask(mask);
}

template <class = void>
__device__ __forceinline__ unsigned long long hipshift_wave_activemask() {
  return hipshift::waveBallot(true);
}

template <class Mask, class Value, class Matched = hipshift::Shuffled<Value>>
__device__ __forceinline__ unsigned long long hipshift_wave_match_any_sync(Mask mask, Value value) {
  return hipshift::matchAnyLanes<Matched>(hipshift::lanesOfWaveMask(mask), value);
}

template <class Mask, class Value, class Matched = hipshift::Shuffled<Value>>
__device__ __forceinline__ unsigned long long hipshift_wave_match_all_sync(Mask mask, Value value, int* allEqual) {
  const hipshift::LaneSet lanes = hipshift::matchAllLanes<Matched>(hipshift::lanesOfWaveMask(mask), value);
  *allEqual = lanes != 0;
  return lanes;
}

#define HIPSHIFT_DEFINE_REDUCTION(name, Operation)                                                       \
  template <class Mask, class Value, class Result = hipshift::Operation::Result<Value>>                  \
  __device__ __forceinline__ Result name(Mask mask, Value value) {                                       \
    return hipshift::reduceLanes<Result>(hipshift::lanesOfWaveMask(mask), value, hipshift::Operation()); \
  }
HIPSHIFT_DEFINE_REDUCTION(hipshift_wave_reduce_add_sync, ReduceAdd)
HIPSHIFT_DEFINE_REDUCTION(hipshift_wave_reduce_min_sync, ReduceMin)
HIPSHIFT_DEFINE_REDUCTION(hipshift_wave_reduce_max_sync, ReduceMax)
HIPSHIFT_DEFINE_REDUCTION(hipshift_wave_reduce_and_sync, ReduceAnd)
HIPSHIFT_DEFINE_REDUCTION(hipshift_wave_reduce_or_sync, ReduceOr)
HIPSHIFT_DEFINE_REDUCTION(hipshift_wave_reduce_xor_sync, ReduceXor)
#undef HIPSHIFT_DEFINE_REDUCTION

#endif
