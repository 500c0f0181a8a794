// CUB's lane helpers on the 32 lanes of the thread's own warp. hipCUB's act on the wave, and its shuffles ignore their
// first and last lane.
#pragma once

#include <hipshift/warp.h>

#if defined(__cplusplus) && defined(__HIP__)

namespace hipshift {

__device__ __forceinline__ unsigned LaneId() { return laneId(); }
__device__ __forceinline__ unsigned WarpId() { return threadInBlock() / kWarpLanes; }
__device__ __forceinline__ unsigned LaneMaskLt() { return hipshift_lanemask_lt<>(); }
__device__ __forceinline__ unsigned LaneMaskLe() { return hipshift_lanemask_le<>(); }
__device__ __forceinline__ unsigned LaneMaskGt() { return hipshift_lanemask_gt<>(); }
__device__ __forceinline__ unsigned LaneMaskGe() { return hipshift_lanemask_ge<>(); }

// A warp holds several logical warps only if their size is a power of two.
template <int Lanes, int LegacyArch = 0>
__host__ __device__ __forceinline__ unsigned WarpMask(unsigned logicalWarp) {
  constexpr bool kSeveral = Lanes < kWarpLanes && (Lanes & (Lanes - 1)) == 0;
  return (kFullMask >> (kWarpLanes - Lanes)) << (kSeveral ? logicalWarp * Lanes : 0);
}

template <int Lanes, class Value>
__device__ __forceinline__ Value ShuffleUp(HIPSHIFT_MAYBE_UNSET Value value, int delta, int firstLane, unsigned) {
  const unsigned offsetBits = segmentOffsetBits(Lanes);
  const unsigned distance = static_cast<unsigned>(delta) & 31U;
  const bool inRange = (waveLaneId() & offsetBits) >= (static_cast<unsigned>(firstLane) & offsetBits) + distance;
  return readWaveLane(value, inRange ? waveLaneId() - distance : waveLaneId());
}

template <int Lanes, class Value>
__device__ __forceinline__ Value ShuffleDown(HIPSHIFT_MAYBE_UNSET Value value, int delta, int lastLane, unsigned) {
  const unsigned offsetBits = segmentOffsetBits(Lanes);
  const unsigned distance = static_cast<unsigned>(delta) & 31U;
  const bool inRange = (waveLaneId() & offsetBits) + distance <= (static_cast<unsigned>(lastLane) & offsetBits);
  return readWaveLane(value, inRange ? waveLaneId() + distance : waveLaneId());
}

template <int Lanes, class Value>
__device__ __forceinline__ Value ShuffleIndex(HIPSHIFT_MAYBE_UNSET Value value, int lane, unsigned) {
  return readWaveLane(value, sourceAt(lane, Lanes));
}

// The lanes whose label has the same low Bits bits.
template <int Bits, int ActiveLanes = kWarpLanes>
__device__ __forceinline__ unsigned MatchAny(unsigned label) {
  unsigned peers = activeMask() & (kFullMask >> (kWarpLanes - ActiveLanes));
#pragma unroll
  for (int bit = 0; bit < Bits; ++bit) {
    const bool set = ((label >> bit) & 1U) != 0;
    const unsigned lanesSet = ballot(set);
    peers &= set ? lanesSet : ~lanesSet;
  }
  return peers;
}

__device__ __forceinline__ void cubWarpSync(unsigned) { syncWarp(); }
__device__ __forceinline__ int cubWarpAny(int predicate, unsigned mask) { return hipshift_any_sync<>(mask, predicate); }
__device__ __forceinline__ int cubWarpAll(int predicate, unsigned mask) { return hipshift_all_sync<>(mask, predicate); }
__device__ __forceinline__ int cubWarpBallot(int predicate, unsigned mask) {
  return static_cast<int>(hipshift_ballot_sync<>(mask, predicate));
}

}  // namespace hipshift

#endif
