// Collectives over any set of a wave's lanes, given as a 64-bit mask of wave lanes.
//
// Every member calls with the same set. Other active lanes may be in the same call with sets of their own, as the two
// warps of a wave usually are.
#pragma once

#include <hipshift/warp/lane.h>

#if defined(__cplusplus) && defined(__HIP__)
#include <type_traits>

namespace hipshift {

using LaneSet = unsigned long long;

__device__ __forceinline__ LaneSet waveBallot(bool predicate) { return __builtin_amdgcn_ballot_w64(predicate); }

// The active lanes of the thread's warp that a CUDA mask names.
__device__ __forceinline__ LaneSet lanesOfWarpMask(unsigned mask) {
  return (LaneSet{mask} << warpBase()) & waveBallot(true);
}

__device__ __forceinline__ unsigned warpMaskOfLanes(LaneSet lanes) {
  return static_cast<unsigned>(lanes >> warpBase());
}

__device__ __forceinline__ unsigned firstLaneOf(LaneSet lanes) { return __builtin_ctzll(lanes); }
__device__ __forceinline__ unsigned lastLaneOf(LaneSet lanes) { return 63 - __builtin_clzll(lanes); }

// Values match by their bits: -0 differs from +0, and a NaN matches itself.
template <class Value>
__device__ __forceinline__ auto bitsToMatch(Value value) {
  static_assert(sizeof(Value) <= 8, "only values of up to 64 bits can be matched");
  std::conditional_t<sizeof(Value) <= 4, unsigned, unsigned long long> bits = 0;
  __builtin_memcpy(&bits, static_cast<const void*>(&value), sizeof(Value));
  return bits;
}

// The members that passed the same value as this thread.
template <class Value>
__device__ __forceinline__ LaneSet matchAnyLanes(LaneSet members, Value value) {
  const auto bits = bitsToMatch(value);
  LaneSet peers = 0;
  // All lanes stay in the loop to its end: a ballot taken while leaving it would see the lanes of every round.
  for (LaneSet pending = waveBallot(true); pending != 0;) {
    const bool same = bits == readWaveLane(bits, firstLaneOf(pending));
    const LaneSet found = waveBallot(same);
    peers = same ? found : peers;
    pending &= ~found;
  }
  return peers & members;
}

// The members if all passed the same value, otherwise none.
template <class Value>
__device__ __forceinline__ LaneSet matchAllLanes(LaneSet members, Value value) {
  const auto bits = bitsToMatch(value);
  return (waveBallot(bits != readWaveLane(bits, firstLaneOf(members))) & members) == 0 ? members : 0;
}

// An inclusive scan in lane order, in a logarithmic number of rounds: each lane follows a link to an earlier member,
// and doubles its reach by taking over that member's link.
template <class Value, class Combine>
__device__ __forceinline__ Value scanLanes(LaneSet members, Value value, Combine&& combine) {
  const LaneSet earlier = members & ((LaneSet{1} << waveLaneId()) - 1);
  const int rank = __builtin_popcountll(earlier);
  const int count = __builtin_popcountll(members);
  unsigned link = earlier != 0 ? lastLaneOf(earlier) : waveLaneId();
  for (int reach = 1; reach < count; reach *= 2) {
    const Value before = readWaveLane(value, link);
    link = readWaveLane(link, link);
    if (rank >= reach) value = combine(before, value);
  }
  return value;
}

// Every member gets the result.
template <class Value, class Combine>
__device__ __forceinline__ Value reduceLanes(LaneSet members, Value value, Combine&& combine) {
  return readWaveLane(scanLanes(members, value, combine), lastLaneOf(members));
}

// The same for an aligned run of Lanes lanes that are all active, and a commutative operation.
template <unsigned Lanes, class Value, class Combine>
__device__ __forceinline__ Value reduceAlignedLanes(Value value, Combine&& combine) {
#pragma unroll
  for (unsigned distance = Lanes / 2; distance > 0; distance /= 2) {
    value = combine(value, readWaveLane(value, waveLaneId() ^ distance));
  }
  return value;
}

}  // namespace hipshift

#endif
