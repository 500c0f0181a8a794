// CUDA's warp functions, on the 32 lanes of the thread's own warp (see <hipshift/warp/lane.h>).
//
// HIP has functions of these names that act on the whole wave, so `__shfl_sync` becomes `hipshift_shfl_sync`, and so
// on. All are templates, which lets a program's own overloads win. A mask selects lanes and never waits for them:
// lanes of one warp that call from different branches meet only through <hipshift/warp/meeting.h>.
#pragma once

#include <hipshift/warp/lane.h>
#include <hipshift/warp/lane_set.h>
#include <hipshift/warp/warp_operand.h>

#ifdef __cplusplus

constexpr int hipshift_warpSize = hipshift::kWarpLanes;

#ifdef __HIP__

namespace hipshift {

// The wave lane that each kind of shuffle reads. As in PTX's shfl, only five bits of the operand count, and a thread
// whose source lies beyond its segment of `width` lanes reads itself.

__device__ __forceinline__ unsigned segmentOffsetBits(int width) { return static_cast<unsigned>(width - 1) & 31U; }

__device__ __forceinline__ unsigned sourceAt(unsigned lane, int width) {
  return (waveLaneId() & ~segmentOffsetBits(width)) | (lane & segmentOffsetBits(width));
}

__device__ __forceinline__ unsigned sourceBelow(unsigned delta, int width) {
  delta &= 31U;
  return (waveLaneId() & segmentOffsetBits(width)) >= delta ? waveLaneId() - delta : waveLaneId();
}

__device__ __forceinline__ unsigned sourceAbove(unsigned delta, int width) {
  delta &= 31U;
  return (waveLaneId() & segmentOffsetBits(width)) + delta <= segmentOffsetBits(width) ? waveLaneId() + delta
                                                                                       : waveLaneId();
}

// Earlier segments may be read, later ones not.
__device__ __forceinline__ unsigned sourceAcross(unsigned flipped, int width) {
  flipped &= 31U;
  const bool allowed = flipped <= segmentOffsetBits(width) || (laneId() ^ flipped) <= laneId();
  return allowed ? waveLaneId() ^ flipped : waveLaneId();
}

template <class Value, class Combine>
__device__ __forceinline__ Value reduceInWarp(unsigned mask, Value value, Combine combine) {
  if ((mask & activeMask()) == kFullMask) return reduceAlignedLanes<kWarpLanes>(value, combine);
  return reduceLanes(lanesOfWarpMask(mask), value, combine);
}

}  // namespace hipshift

// Each shuffle with a mask, and as it was before CUDA 9.
#define HIPSHIFT_DEFINE_SHUFFLE(name, Operand, source)                                                         \
  template <class Value>                                                                                       \
  __device__ __forceinline__ hipshift::Shuffled<Value> name(HIPSHIFT_MAYBE_UNSET Value value, Operand operand, \
                                                            int width = hipshift::kWarpLanes) {                \
    return hipshift::readWaveLane<hipshift::Shuffled<Value>>(value, hipshift::source(operand, width));         \
  }                                                                                                            \
  template <class Value>                                                                                       \
  __device__ __forceinline__ hipshift::Shuffled<Value> name##_sync(                                            \
      unsigned, HIPSHIFT_MAYBE_UNSET Value value, Operand operand, int width = hipshift::kWarpLanes) {         \
    return hipshift::readWaveLane<hipshift::Shuffled<Value>>(value, hipshift::source(operand, width));         \
  }
HIPSHIFT_DEFINE_SHUFFLE(hipshift_shfl, int, sourceAt)
HIPSHIFT_DEFINE_SHUFFLE(hipshift_shfl_up, unsigned, sourceBelow)
HIPSHIFT_DEFINE_SHUFFLE(hipshift_shfl_down, unsigned, sourceAbove)
HIPSHIFT_DEFINE_SHUFFLE(hipshift_shfl_xor, int, sourceAcross)
#undef HIPSHIFT_DEFINE_SHUFFLE

template <class = void>
__device__ __forceinline__ unsigned hipshift_ballot_sync(unsigned mask, int predicate) {
  return hipshift::ballot(predicate != 0) & mask;
}

template <class = void>
__device__ __forceinline__ int hipshift_any_sync(unsigned mask, int predicate) {
  return (hipshift::ballot(predicate != 0) & mask) != 0;
}

template <class = void>
__device__ __forceinline__ int hipshift_all_sync(unsigned mask, int predicate) {
  return (hipshift::ballot(predicate == 0) & mask) == 0;
}

template <class = void>
__device__ __forceinline__ int hipshift_uni_sync(unsigned mask, int predicate) {
  const unsigned yes = hipshift::ballot(predicate != 0) & mask;
  return yes == 0 || yes == (hipshift::activeMask() & mask);
}

template <class = void>
__device__ __forceinline__ unsigned hipshift_ballot(int predicate) {
  return hipshift::ballot(predicate != 0);
}

template <class = void>
__device__ __forceinline__ int hipshift_any(int predicate) {
  return hipshift::ballot(predicate != 0) != 0;
}

template <class = void>
__device__ __forceinline__ int hipshift_all(int predicate) {
  return hipshift::ballot(predicate == 0) == 0;
}

template <class = void>
__device__ __forceinline__ unsigned hipshift_activemask() {
  return hipshift::activeMask();
}

template <class = void>
__device__ __forceinline__ void hipshift_syncwarp(unsigned long long = hipshift::kFullMask) {
  hipshift::syncWarp();
}

template <class Value, class Matched = hipshift::Shuffled<Value>>
__device__ __forceinline__ unsigned hipshift_match_any_sync(unsigned mask, Value value) {
  return hipshift::warpMaskOfLanes(hipshift::matchAnyLanes<Matched>(hipshift::lanesOfWarpMask(mask), value));
}

template <class Value, class Matched = hipshift::Shuffled<Value>>
__device__ __forceinline__ unsigned hipshift_match_all_sync(unsigned mask, Value value, int* allEqual) {
  const hipshift::LaneSet lanes = hipshift::matchAllLanes<Matched>(hipshift::lanesOfWarpMask(mask), value);
  *allEqual = lanes != 0;
  return hipshift::warpMaskOfLanes(lanes);
}

#define HIPSHIFT_DEFINE_REDUCTION(name, Operation)                             \
  template <class Value, class Result = hipshift::Operation::Result<Value>>    \
  __device__ __forceinline__ Result name(unsigned mask, Value value) {         \
    return hipshift::reduceInWarp<Result>(mask, value, hipshift::Operation()); \
  }
HIPSHIFT_DEFINE_REDUCTION(hipshift_reduce_add_sync, ReduceAdd)
HIPSHIFT_DEFINE_REDUCTION(hipshift_reduce_min_sync, ReduceMin)
HIPSHIFT_DEFINE_REDUCTION(hipshift_reduce_max_sync, ReduceMax)
HIPSHIFT_DEFINE_REDUCTION(hipshift_reduce_and_sync, ReduceAnd)
HIPSHIFT_DEFINE_REDUCTION(hipshift_reduce_or_sync, ReduceOr)
HIPSHIFT_DEFINE_REDUCTION(hipshift_reduce_xor_sync, ReduceXor)
#undef HIPSHIFT_DEFINE_REDUCTION

// CUDA programs define functions of these names themselves, and HIP has wave-wide ones.

template <class = void>
__device__ __forceinline__ unsigned hipshift_lane_id() {
  return hipshift::laneId();
}

template <class = void>
__device__ __forceinline__ unsigned hipshift_lanemask_eq() {
  return 1U << hipshift::laneId();
}

template <class = void>
__device__ __forceinline__ unsigned hipshift_lanemask_lt() {
  return (1U << hipshift::laneId()) - 1;
}

template <class = void>
__device__ __forceinline__ unsigned hipshift_lanemask_le() {
  return (2U << hipshift::laneId()) - 1;
}

template <class = void>
__device__ __forceinline__ unsigned hipshift_lanemask_gt() {
  return ~1U << hipshift::laneId();
}

template <class = void>
__device__ __forceinline__ unsigned hipshift_lanemask_ge() {
  return ~0U << hipshift::laneId();
}

#endif  // __HIP__
#endif  // __cplusplus
