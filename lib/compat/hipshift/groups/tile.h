// Tiles of a size known at compile time.
//
// A tile of up to 32 threads is an aligned run of a warp's lanes. A larger one is a run of whole waves, which pass
// values through shared memory and meet at a counter there, since the hardware's one barrier takes the whole block.
#pragma once

#include <hipshift/groups/block.h>
#include <hipshift/warp.h>

#if defined(__cplusplus) && defined(__HIP__)
#include <type_traits>

namespace hipshift {
namespace groups {
namespace detail {

// What needs only lanes of one wave. CUDA has it up to 32 threads; code written for 64-lane waves also uses it for 64.
template <unsigned Size>
class LaneTile {
  using Mask = std::conditional_t<Size <= kWarpLanes, unsigned, LaneSet>;

 public:
  static __device__ __forceinline__ unsigned thread_rank() { return waveLaneId() % Size; }
  static __device__ __forceinline__ void sync() { syncWarp(); }

  template <class Value>
  static __device__ __forceinline__ Value shfl(HIPSHIFT_MAYBE_UNSET Value value, int rank) {
    return readWaveLane(value, firstLane() + static_cast<unsigned>(rank) % Size);
  }

  template <class Value>
  static __device__ __forceinline__ Value shfl_up(HIPSHIFT_MAYBE_UNSET Value value, unsigned delta) {
    if (Size <= kWarpLanes) return readWaveLane(value, sourceBelow(delta, Size));
    return readWaveLane(value, waveLaneId() - (delta <= thread_rank() ? delta : 0));
  }

  template <class Value>
  static __device__ __forceinline__ Value shfl_down(HIPSHIFT_MAYBE_UNSET Value value, unsigned delta) {
    if (Size <= kWarpLanes) return readWaveLane(value, sourceAbove(delta, Size));
    return readWaveLane(value, waveLaneId() + (delta < Size - thread_rank() ? delta : 0));
  }

  template <class Value>
  static __device__ __forceinline__ Value shfl_xor(HIPSHIFT_MAYBE_UNSET Value value, unsigned flipped) {
    return readWaveLane(value, Size <= kWarpLanes ? sourceAcross(flipped, Size) : waveLaneId() ^ flipped);
  }

  static __device__ __forceinline__ Mask ballot(int predicate) { return byRank(waveBallot(predicate != 0)); }
  static __device__ __forceinline__ int any(int predicate) { return ballot(predicate) != 0; }
  static __device__ __forceinline__ int all(int predicate) { return ballot(predicate == 0) == 0; }

  template <class Value>
  static __device__ __forceinline__ Mask match_any(Value value) {
    return byRank(matchAnyLanes(lanes(), value));
  }

  template <class Value>
  static __device__ __forceinline__ Mask match_all(Value value, int& allEqual) {
    const Mask ranks = byRank(matchAllLanes(lanes(), value));
    allEqual = ranks != 0;
    return ranks;
  }

  // The rest is for the algorithms, and no part of CUDA's interface.

  static __device__ __forceinline__ LaneSet lanes() { return (kAllRanks << firstLane()) & waveBallot(true); }

  template <class Value, class Combine>
  static __device__ __forceinline__ Value reduceAll(Value value, Combine& combine) {
    return reduceAlignedLanes<Size>(value, combine);
  }

  // CUDA's scans give the operation the later value first.
  template <class Value, class Combine>
  static __device__ __forceinline__ Value scanInclusive(Value value, Combine& combine) {
#pragma unroll
    for (unsigned distance = 1; distance < Size; distance *= 2) {
      const Value earlier = readWaveLane(value, waveLaneId() - distance);
      if (thread_rank() >= distance) value = combine(value, earlier);
    }
    return value;
  }

 private:
  static constexpr LaneSet kAllRanks = ~LaneSet{0} >> (64 - Size);

  static __device__ __forceinline__ unsigned firstLane() { return waveLaneId() & ~(Size - 1); }
  static __device__ __forceinline__ Mask byRank(LaneSet set) {
    return static_cast<Mask>(set >> firstLane() & kAllRanks);
  }
};

constexpr unsigned kMaxBlockThreads = 1024;
constexpr unsigned kMaxBlockWarps = kMaxBlockThreads / kWarpLanes;

// See <hipshift/warp/own_waves.h>.
__device__ __forceinline__ unsigned threadsPerWave() {
#ifdef HIPSHIFT_HAS_OWN_WAVES
  if (hipshiftHasOwnWaves()) return kWarpLanes;
#endif
  return warpSize;
}

// One for every possible tile of 64 threads or more, numbered as a binary heap. Each counts the arrivals of waves.
__device__ __forceinline__ unsigned* tileCounters() {
  __shared__ unsigned counters[kMaxBlockWarps];
  return counters;
}

// The whole block calls this. The first barrier lets earlier tiles finish with the counters.
__device__ __forceinline__ void resetTileCounters() {
  __syncthreads();
  if (threadInBlock() < kMaxBlockWarps) tileCounters()[threadInBlock()] = 0;
  __syncthreads();
}

template <unsigned Size>
class WarpsTile {
  using Warp = LaneTile<kWarpLanes>;
  static constexpr unsigned kWarps = Size / kWarpLanes;

 public:
  static __device__ __forceinline__ unsigned thread_rank() { return threadInBlock() % Size; }

  static __device__ __forceinline__ void sync() {
    const unsigned waves = Size / threadsPerWave();
    if (waves == 1) return syncWarp();
    unsigned* counter = tileCounters() + kMaxBlockThreads / Size + threadInBlock() / Size;
    unsigned earlier = 0;
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_wave_barrier();
    if (waveLaneId() == 0) earlier = __hip_atomic_fetch_add(counter, 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
    const unsigned round = readWaveLane(earlier, 0) / waves;
    while (__hip_atomic_load(counter, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP) / waves == round) {
      __builtin_amdgcn_s_sleep(1);
    }
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
  }

  template <class Value>
  static __device__ __forceinline__ Value shfl(HIPSHIFT_MAYBE_UNSET Value value, unsigned rank) {
    return readWarp(Warp::shfl(value, rank), 0, rank % Size / kWarpLanes);
  }

  static __device__ __forceinline__ int any(int predicate) { return Warp::any(ofEachWarp(Warp::any(predicate), 0)); }

  static __device__ __forceinline__ int all(int predicate) { return !any(predicate == 0); }

  // CUDA has none of these for such a tile; they serve code that is written for 64-lane waves.
#define HIPSHIFT_FORWARD_TO_WAVE(name)                                    \
  template <class... Arguments>                                           \
  static __device__ __forceinline__ auto name(Arguments&&... arguments) { \
    static_assert(Size == 64, "this needs a tile that fits in a wave");   \
    if (warpSize != Size) __builtin_trap();                               \
    return LaneTile<Size>::name(arguments...);                            \
  }
  HIPSHIFT_FORWARD_TO_WAVE(shfl_up)
  HIPSHIFT_FORWARD_TO_WAVE(shfl_down)
  HIPSHIFT_FORWARD_TO_WAVE(shfl_xor)
  HIPSHIFT_FORWARD_TO_WAVE(ballot)
  HIPSHIFT_FORWARD_TO_WAVE(match_any)
  HIPSHIFT_FORWARD_TO_WAVE(match_all)
  HIPSHIFT_FORWARD_TO_WAVE(lanes)
#undef HIPSHIFT_FORWARD_TO_WAVE

  template <class Value, class Combine>
  static __device__ __forceinline__ Value reduceAll(Value value, Combine& combine) {
    return Warp::shfl(LaneTile<kWarps>::reduceAll(ofEachWarp(Warp::reduceAll(value, combine), 0), combine), warp());
  }

  // Each lane gets what `lane` has in the warp whose rank is its own in a LaneTile<kWarps>.
  template <class Value>
  static __device__ __forceinline__ Value ofEachWarp(const Value& value, unsigned lane) {
    return readWarp(value, lane, laneId() % kWarps);
  }

  static constexpr __host__ __device__ unsigned size() { return Size; }
  static __device__ __forceinline__ unsigned warp() { return thread_rank() / kWarpLanes; }

 private:
  template <class Value>
  static __device__ __forceinline__ Value* warpSlots() {
    __shared__ __attribute__((aligned(alignof(Value)))) unsigned char bytes[kMaxBlockWarps * sizeof(Value)];
    return reinterpret_cast<Value*>(bytes) + threadInBlock() / Size * kWarps;
  }

  template <class Value>
  static __device__ __forceinline__ Value readWarp(const Value& value, unsigned lane, unsigned sourceWarp) {
    Value* slots = warpSlots<Value>();
    if (laneId() == lane) slots[warp()] = value;
    sync();
    const Value result = slots[sourceWarp];
    sync();
    return result;
  }
};

template <unsigned Size>
using TileBase = std::conditional_t<Size <= kWarpLanes, LaneTile<Size>, WarpsTile<Size>>;

// A thread_group could not synchronise a tile of several warps, so such a tile is none, as in CUDA.
struct NoThreadGroup {
  __device__ __forceinline__ NoThreadGroup(thread_group::Kind, unsigned, unsigned) {}
};

template <unsigned Size>
using TileRecord = std::conditional_t<Size <= kWarpLanes, thread_group, NoThreadGroup>;

}  // namespace detail

template <unsigned Size, class Parent = void>
class thread_block_tile;

template <unsigned Size>
class thread_block_tile<Size, void> : public detail::TileRecord<Size>, public detail::TileBase<Size> {
  static_assert(Size != 0 && (Size & (Size - 1)) == 0 && Size <= detail::kMaxBlockThreads,
                "a tile's size is a power of two up to 1024");

 public:
  __device__ __forceinline__ thread_block_tile(unsigned rankInParent, unsigned parentSize)
      : detail::TileRecord<Size>(thread_group::Kind::kLanes, Size, thread_rank()),
        tileRank_(rankInParent / Size),
        tileCount_((parentSize + Size - 1) / Size) {}

  using detail::TileBase<Size>::sync;
  using detail::TileBase<Size>::thread_rank;

  static constexpr __host__ __device__ unsigned size() { return Size; }
  static constexpr __host__ __device__ unsigned num_threads() { return Size; }
  __device__ __forceinline__ unsigned meta_group_rank() const { return tileRank_; }
  __device__ __forceinline__ unsigned meta_group_size() const { return tileCount_; }

 private:
  unsigned tileRank_;
  unsigned tileCount_;
};

template <unsigned Size, class Parent>
class thread_block_tile : public thread_block_tile<Size, void> {
 public:
  using thread_block_tile<Size, void>::thread_block_tile;
};

template <unsigned Size, class Parent>
__device__ __forceinline__ thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
  if constexpr (Size > kWarpLanes && std::is_same<Parent, thread_block>::value) {
    if (Size > detail::threadsPerWave()) detail::resetTileCounters();
  }
  return {static_cast<unsigned>(parent.thread_rank()), static_cast<unsigned>(parent.size())};
}

__device__ __forceinline__ thread_block_tile<1> this_thread() { return {0, 1}; }

}  // namespace groups
}  // namespace hipshift

#endif
