// CUB's BlockRadixRankMatch. It ranks equal digits in the order of warp, item and lane, so its warps must have 32
// lanes.
#pragma once

#if defined(__cplusplus) && defined(__HIP__)
#include <hipshift/libraries/cub_block_scan.h>

namespace hipshift {

template <int SizeX, int RadixBits, bool IsDescending, hipcub::BlockScanAlgorithm = hipcub::BLOCK_SCAN_WARP_SCANS,
          int SizeY = 1, int SizeZ = 1, int LegacyArch = 0>
class BlockRadixRankMatch {
  using Block = detail::BlockShape<SizeX, SizeY, SizeZ>;
  using Scan = BlockScan<int, SizeX, hipcub::BLOCK_SCAN_WARP_SCANS, SizeY, SizeZ>;
  static constexpr int kDigits = 1 << RadixBits;
  static constexpr int kCounters = kDigits * Block::kWarps;
  static constexpr int kCountersPerThread = (kCounters + Block::kThreads - 1) / Block::kThreads;

 public:
  static constexpr int BINS_TRACKED_PER_THREAD = (kDigits + Block::kThreads - 1) / Block::kThreads;

  struct TempStorage {
    typename Scan::TempStorage scan;
    detail::RawArray<int, kCountersPerThread * Block::kThreads> counters;  // by digit, then by warp
  };

  __device__ __forceinline__ BlockRadixRankMatch() : storage_(detail::privateStorage<TempStorage>()) {}
  __device__ __forceinline__ BlockRadixRankMatch(TempStorage& storage) : storage_(storage) {}

  template <class Key, int Count, class Extractor>
  __device__ __forceinline__ void RankKeys(Key (&keys)[Count], int (&ranks)[Count], Extractor extractor) {
    for (int index = Block::thread(); index < kCountersPerThread * Block::kThreads; index += Block::kThreads)
      storage_.counters[index] = 0;
    Block::sync();
    unsigned digits[Count];
#pragma unroll
    for (int item = 0; item < Count; ++item) {
      digits[item] = inOrder(extractor.Digit(keys[item]));
      ranks[item] = rankInWarp(digits[item]);
    }
    Block::sync();
    sumCounters();
    Block::sync();
#pragma unroll
    for (int item = 0; item < Count; ++item) ranks[item] += counter(digits[item], Block::warp());
  }

  // Also gives the rank at which each of the thread's digits starts.
  template <class Key, int Count, class Extractor>
  __device__ __forceinline__ void RankKeys(Key (&keys)[Count], int (&ranks)[Count], Extractor extractor,
                                           int (&starts)[BINS_TRACKED_PER_THREAD]) {
    RankKeys(keys, ranks, extractor);
#pragma unroll
    for (int track = 0; track < BINS_TRACKED_PER_THREAD; ++track) {
      const int digit = Block::thread() * BINS_TRACKED_PER_THREAD + track;
      if (digit < kDigits) starts[track] = counter(inOrder(digit), 0);
    }
  }

 private:
  static __device__ __forceinline__ unsigned inOrder(unsigned digit) {
    return IsDescending ? kDigits - 1 - digit : digit;
  }

  __device__ __forceinline__ int& counter(unsigned digit, int warp) {
    return storage_.counters[digit * Block::kWarps + warp];
  }

  __device__ __forceinline__ int rankInWarp(unsigned digit) {
    unsigned peers = activeMask();
#pragma unroll
    for (int bit = 0; bit < RadixBits; ++bit) {
      const unsigned withBit = ballot((digit >> bit & 1) != 0);
      peers &= digit >> bit & 1 ? withBit : ~withBit;
    }
    const int earlier = counter(digit, Block::warp());
    const int below = __builtin_popcount(peers & ((1U << laneId()) - 1));
    syncWarp();
    if (below == 0) counter(digit, Block::warp()) = earlier + __builtin_popcount(peers);
    syncWarp();
    return earlier + below;
  }

  __device__ __forceinline__ void sumCounters() {
    const int first = Block::thread() * kCountersPerThread;
    int total = 0;
#pragma unroll
    for (int index = 0; index < kCountersPerThread; ++index) total += storage_.counters[first + index];
    Scan(storage_.scan).ExclusiveSum(total, total);
#pragma unroll
    for (int index = 0; index < kCountersPerThread; ++index) {
      const int count = storage_.counters[first + index];
      storage_.counters[first + index] = total;
      total += count;
    }
  }

  TempStorage& storage_;
};

}  // namespace hipshift

#endif
