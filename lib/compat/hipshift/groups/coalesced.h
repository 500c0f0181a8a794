// Groups of arbitrary lanes of one warp, ranked in lane order, and the partitions that make them.
#pragma once

#include <hipshift/groups/block.h>
#include <hipshift/warp/lane_set.h>

#if defined(__cplusplus) && defined(__HIP__)

namespace hipshift {
namespace groups {

class coalesced_group : public thread_group {
 public:
  __device__ __forceinline__ explicit coalesced_group(LaneSet members, unsigned groupRank = 0, unsigned groupCount = 1)
      : thread_group(Kind::kLanes, __builtin_popcountll(members), rankAmong(members, waveLaneId())),
        members_(members),
        groupRank_(groupRank),
        groupCount_(groupCount) {}

  __device__ __forceinline__ unsigned size() const { return static_cast<unsigned>(thread_group::size()); }
  __device__ __forceinline__ unsigned num_threads() const { return size(); }
  __device__ __forceinline__ unsigned thread_rank() const { return static_cast<unsigned>(thread_group::thread_rank()); }
  __device__ __forceinline__ unsigned meta_group_rank() const { return groupRank_; }
  __device__ __forceinline__ unsigned meta_group_size() const { return groupCount_; }
  static __device__ __forceinline__ void sync() { syncWarp(); }

  template <class Value>
  __device__ __forceinline__ Value shfl(HIPSHIFT_MAYBE_UNSET Value value, unsigned rank) const {
    return readWaveLane(value, laneOf(rank % kWarpLanes));
  }

  template <class Value>
  __device__ __forceinline__ Value shfl_up(HIPSHIFT_MAYBE_UNSET Value value, unsigned delta) const {
    return readWaveLane(value, delta <= thread_rank() ? laneOf(thread_rank() - delta) : waveLaneId());
  }

  template <class Value>
  __device__ __forceinline__ Value shfl_down(HIPSHIFT_MAYBE_UNSET Value value, unsigned delta) const {
    return readWaveLane(value, delta < size() - thread_rank() ? laneOf(thread_rank() + delta) : waveLaneId());
  }

  __device__ __forceinline__ int any(int predicate) const { return (waveBallot(predicate != 0) & members_) != 0; }
  __device__ __forceinline__ int all(int predicate) const { return !any(predicate == 0); }
  __device__ __forceinline__ unsigned ballot(int predicate) const { return byRank(waveBallot(predicate != 0)); }

  template <class Value>
  __device__ __forceinline__ unsigned match_any(Value value) const {
    return byRank(matchAnyLanes(members_, value));
  }

  template <class Value>
  __device__ __forceinline__ unsigned match_all(Value value, int& allEqual) const {
    const LaneSet equal = matchAllLanes(members_, value);
    allEqual = equal != 0;
    return byRank(equal);
  }

  // The rest is for the algorithms, and no part of CUDA's interface.

  static __device__ __forceinline__ unsigned rankAmong(LaneSet set, unsigned waveLane) {
    return __builtin_popcountll(set & ((LaneSet{1} << waveLane) - 1));
  }

  __device__ __forceinline__ LaneSet lanes() const { return members_; }

  // The last wave lane with no more than `rank` members below it.
  __device__ __forceinline__ unsigned laneOf(unsigned rank) const {
    if (rank == 0) return firstLaneOf(members_);
    unsigned lane = 0;
#pragma unroll
    for (unsigned step = 32; step > 0; step /= 2) {
      if (rankAmong(members_, lane + step) <= rank) lane += step;
    }
    return lane;
  }

  template <class Value, class Combine>
  __device__ __forceinline__ Value reduceAll(Value value, Combine& combine) const {
    if (members_ == LaneSet{kFullMask} << warpBase()) return reduceAlignedLanes<kWarpLanes>(value, combine);
    return readWaveLane(scanInclusive(value, combine), lastLaneOf(members_));
  }

  template <class Value, class Combine>
  __device__ __forceinline__ Value scanInclusive(Value value, Combine& combine) const {
    return scanLanes(members_, value, [&](Value earlier, Value later) { return combine(later, earlier); });
  }

 private:
  __device__ __forceinline__ unsigned byRank(LaneSet set) const {
    unsigned ranks = 0;
    for (set &= members_; set != 0; set &= set - 1) ranks |= 1U << rankAmong(members_, firstLaneOf(set));
    return ranks;
  }

  LaneSet members_;
  unsigned groupRank_;
  unsigned groupCount_;
};

__device__ __forceinline__ coalesced_group coalesced_threads() { return coalesced_group(lanesOfWarpMask(kFullMask)); }

__device__ __forceinline__ coalesced_group tiled_partition(const coalesced_group& parent, unsigned tileSize) {
  if (parent.size() <= tileSize) return parent;
  const unsigned firstRank = parent.thread_rank() / tileSize * tileSize;
  LaneSet members = parent.lanes() >> parent.laneOf(firstRank) << parent.laneOf(firstRank);
  if (firstRank + tileSize < parent.size()) members &= (LaneSet{1} << parent.laneOf(firstRank + tileSize)) - 1;
  return coalesced_group(members, firstRank / tileSize, (parent.size() + tileSize - 1) / tileSize);
}

// The groups are ranked by their first lanes.
template <class Group, class Label>
__device__ __forceinline__ coalesced_group labeled_partition(const Group& parent, Label label) {
  const LaneSet members = matchAnyLanes(parent.lanes(), label);
  const LaneSet leaders = waveBallot(waveLaneId() == firstLaneOf(members)) & parent.lanes();
  return coalesced_group(members, coalesced_group::rankAmong(leaders, firstLaneOf(members)),
                         __builtin_popcountll(leaders));
}

template <class Group>
__device__ __forceinline__ coalesced_group binary_partition(const Group& parent, bool side) {
  const LaneSet all = parent.lanes();
  const LaneSet chosen = waveBallot(side) & all;
  const bool split = chosen != 0 && chosen != all;
  return coalesced_group(side ? chosen : all & ~chosen, split && side ? 1 : 0, split ? 2 : 1);
}

// CUDA's has the tile's size as its first template parameter, and a call may give it.
template <unsigned kSize, class Group>
__device__ __forceinline__ coalesced_group binary_partition(const Group& parent, bool side) {
  return groups::binary_partition(parent, side);
}

template <class Group>
__device__ __forceinline__ coalesced_group labeled_partition(const Group& parent, bool label) {
  return groups::binary_partition(parent, label);
}

}  // namespace groups
}  // namespace hipshift

#endif
