// CUB's warp collectives, 32 lanes wide unless told otherwise.
//
// hipCUB's default to the wave, and count the lanes of a logical warp whose size is no power of two from the start of
// the wave, which is wrong in its second warp.
#pragma once

#if defined(__cplusplus) && defined(__HIP__)
#include <hipshift/libraries/cub_lane.h>
#include <hipshift/libraries/cub_thread.h>

#include <functional>
#include <hipcub/thread/thread_operators.hpp>
#include <hipcub/util_type.hpp>
#include <hipcub/warp/warp_scan.hpp>

namespace hipshift {
namespace detail {

template <int Lanes>
struct LogicalWarp {
  static_assert(Lanes > 0 && Lanes <= kWarpLanes, "a logical warp has 1 to 32 lanes");
  static constexpr bool kPowerOfTwo = (Lanes & (Lanes - 1)) == 0;

  static __device__ __forceinline__ int rank() { return static_cast<int>(kPowerOfTwo ? laneId() % Lanes : laneId()); }

  template <class Value>
  static __device__ __forceinline__ Value read(const Value& value, int source) {
    return readWaveLane(value, waveLaneId() + static_cast<unsigned>(source - rank()));
  }

  // Bit i is the vote of rank i. Later logical warps follow in the higher bits.
  static __device__ __forceinline__ unsigned vote(bool predicate) { return ballot(predicate) >> (laneId() - rank()); }
};

}  // namespace detail

// The result is in the first lane, or in the first lane of each segment.
template <class Value, int Lanes = kWarpLanes, int LegacyArch = 0>
class WarpReduce {
  using Warp = detail::LogicalWarp<Lanes>;

 public:
  struct TempStorage {};

  __device__ __forceinline__ WarpReduce(TempStorage&) {}

  template <class Combine>
  __device__ __forceinline__ Value Reduce(Value value, Combine combine, int validLanes = Lanes) {
    return reduceUpTo((validLanes < Lanes ? validLanes : Lanes) - 1, value, combine);
  }

  template <int Count, class Combine>
  __device__ __forceinline__ Value Reduce(const Value (&items)[Count], Combine combine) {
    return Reduce(hipshift::ThreadReduce(items, combine), combine);
  }

  template <class Flag, class Combine>
  __device__ __forceinline__ Value HeadSegmentedReduce(Value value, Flag isHead, Combine combine) {
    return reduceSegments(Warp::vote(static_cast<bool>(isHead)) >> 1U, value, combine);
  }

  template <class Flag, class Combine>
  __device__ __forceinline__ Value TailSegmentedReduce(Value value, Flag isTail, Combine combine) {
    return reduceSegments(Warp::vote(static_cast<bool>(isTail)), value, combine);
  }

  template <class Flag>
  __device__ __forceinline__ Value HeadSegmentedSum(Value value, Flag isHead) {
    return HeadSegmentedReduce(value, isHead, hipcub::Sum());
  }

  template <class Flag>
  __device__ __forceinline__ Value TailSegmentedSum(Value value, Flag isTail) {
    return TailSegmentedReduce(value, isTail, hipcub::Sum());
  }

#define HIPSHIFT_DEFINE_REDUCTION(Name)                                        \
  __device__ __forceinline__ Value Name(Value value, int validLanes = Lanes) { \
    return Reduce(value, hipcub::Name(), validLanes);                          \
  }                                                                            \
  template <int Count>                                                         \
  __device__ __forceinline__ Value Name(const Value(&items)[Count]) {          \
    return Reduce(items, hipcub::Name());                                      \
  }
  HIPSHIFT_DEFINE_REDUCTION(Sum)
  HIPSHIFT_DEFINE_REDUCTION(Max)
  HIPSHIFT_DEFINE_REDUCTION(Min)
#undef HIPSHIFT_DEFINE_REDUCTION

 private:
  template <class Combine>
  __device__ __forceinline__ Value reduceUpTo(int lastRank, Value value, Combine& combine) {
#pragma unroll
    for (int distance = 1; distance < Lanes; distance *= 2) {
      const Value later = readWaveLane(value, waveLaneId() + distance);
      if (Warp::rank() + distance <= lastRank) value = combine(value, later);
    }
    return value;
  }

  template <class Combine>
  __device__ __forceinline__ Value reduceSegments(unsigned tails, Value value, Combine& combine) {
    return reduceUpTo(__builtin_ctz((tails | 1U << (Lanes - 1)) & (kFullMask << Warp::rank())), value, combine);
  }
};

// Without an initial value, the first lane's exclusive result is unspecified.
template <class Value, int Lanes = kWarpLanes, int LegacyArch = 0>
class WarpScan {
  using Warp = detail::LogicalWarp<Lanes>;

 public:
  struct TempStorage {};

  __device__ __forceinline__ WarpScan(TempStorage&) {}

  __device__ __forceinline__ Value Broadcast(Value value, unsigned lane) {
    return Warp::read(value, static_cast<int>(Warp::kPowerOfTwo ? lane % Lanes : lane));
  }

  template <class Combine>
  __device__ __forceinline__ void InclusiveScan(Value value, Value& inclusive, Combine combine) {
    if constexpr (Warp::kPowerOfTwo) {
      // hipCUB's moves data between lanes without the round trip of a shuffle.
      typename hipcub::WarpScan<Value, Lanes>::TempStorage unused;
      hipcub::WarpScan<Value, Lanes>(unused).InclusiveScan(value, inclusive, combine);
    } else {
      inclusive = scanLanes(lanesOfWarpMask(WarpMask<Lanes>(0)), value, combine);
    }
  }

  template <class Combine>
  __device__ __forceinline__ void InclusiveScan(Value value, Value& inclusive, Combine combine, Value& total) {
    InclusiveScan(value, inclusive, combine);
    total = Broadcast(inclusive, Lanes - 1);
  }

  template <class Combine>
  __device__ __forceinline__ void InclusiveScan(Value value, Value& inclusive, Value initial, Combine combine) {
    InclusiveScan(value, inclusive, combine);
    inclusive = combine(initial, inclusive);
  }

  template <class Combine>
  __device__ __forceinline__ void InclusiveScan(Value value, Value& inclusive, Value initial, Combine combine,
                                                Value& total) {
    InclusiveScan(value, inclusive, combine, total);
    inclusive = combine(initial, inclusive);
  }

  template <class Combine>
  __device__ __forceinline__ void Scan(Value value, Value& inclusive, Value& exclusive, Combine combine) {
    InclusiveScan(value, inclusive, combine);
    exclusive = exclusiveOf<Combine>(value, inclusive, inclusive);
  }

  template <class Combine>
  __device__ __forceinline__ void Scan(Value value, Value& inclusive, Value& exclusive, Value initial,
                                       Combine combine) {
    InclusiveScan(value, inclusive, initial, combine);
    exclusive = exclusiveOf<Combine>(value, inclusive, initial);
  }

  template <class Combine>
  __device__ __forceinline__ void ExclusiveScan(Value value, Value& exclusive, Combine combine) {
    Scan(value, value, exclusive, combine);
  }

  template <class Combine>
  __device__ __forceinline__ void ExclusiveScan(Value value, Value& exclusive, Combine combine, Value& total) {
    Value inclusive = value;
    InclusiveScan(value, inclusive, combine, total);
    exclusive = exclusiveOf<Combine>(value, inclusive, inclusive);
  }

  template <class Combine>
  __device__ __forceinline__ void ExclusiveScan(Value value, Value& exclusive, Value initial, Combine combine) {
    Scan(value, value, exclusive, initial, combine);
  }

  template <class Combine>
  __device__ __forceinline__ void ExclusiveScan(Value value, Value& exclusive, Value initial, Combine combine,
                                                Value& total) {
    Value inclusive = value;
    InclusiveScan(value, inclusive, initial, combine, total);
    exclusive = exclusiveOf<Combine>(value, inclusive, initial);
  }

  __device__ __forceinline__ void InclusiveSum(Value value, Value& inclusive) {
    InclusiveScan(value, inclusive, hipcub::Sum());
  }

  __device__ __forceinline__ void InclusiveSum(Value value, Value& inclusive, Value& total) {
    InclusiveScan(value, inclusive, hipcub::Sum(), total);
  }

  __device__ __forceinline__ void ExclusiveSum(Value value, Value& exclusive) {
    ExclusiveScan(value, exclusive, Value{}, hipcub::Sum());
  }

  __device__ __forceinline__ void ExclusiveSum(Value value, Value& exclusive, Value& total) {
    ExclusiveScan(value, exclusive, Value{}, hipcub::Sum(), total);
  }

 private:
  // For a sum of integers CUB takes the lane's value off again. Only for bool is that not the previous lane's sum.
  template <class Combine>
  __device__ __forceinline__ Value exclusiveOf(const Value& value, const Value& inclusive, const Value& first) {
    if constexpr (std::is_same<Value, bool>::value &&
                  (std::is_same<Combine, hipcub::Sum>::value || std::is_same<Combine, std::plus<>>::value)) {
      return inclusive != value;
    } else {
      const Value earlier = readWaveLane(inclusive, waveLaneId() - (Warp::rank() == 0 ? 0 : 1));
      return Warp::rank() == 0 ? first : earlier;
    }
  }
};

}  // namespace hipshift

#endif
