// CUB's sorts and histogram for a block. ROCm's take threadIdx.x for a thread's number, or blockDim.x for the size of
// the block, so a block with rows gets others.
#pragma once

#include <hipshift/language/unsigned_of_size.h>
#include <hipshift/libraries/cub_block_rank.h>
#include <hipshift/libraries/cub_traits.h>

#if defined(__cplusplus) && defined(__HIP__)
#include <hipcub/block/block_histogram.hpp>
#include <hipcub/block/block_merge_sort.hpp>
#include <hipcub/block/block_radix_sort.hpp>
#include <type_traits>

namespace hipshift {
namespace detail {

// Some of the bits of a key, turned so that their order is that of the keys.
template <class Key>
struct KeyDigit {
  int first;
  int count;

  __device__ __forceinline__ unsigned Digit(const Key& key) const {
    using Bits = UnsignedOfSize<sizeof(Key)>;
    constexpr auto kSign = static_cast<Bits>(Bits{1} << ((8 * sizeof(Key)) - 1));
    Bits bits;
    __builtin_memcpy(&bits, &key, sizeof bits);
    if constexpr (std::is_integral_v<Key>) {
      if constexpr (std::is_signed_v<Key>) bits ^= kSign;
    } else {
      // The two zeros are equal.
      bits = bits > kSign ? ~bits : bits | kSign;
    }
    return static_cast<unsigned>(bits >> first) & ((1U << count) - 1);
  }
};

template <class Key, int SizeX, int Count, class Value, int SizeY, int SizeZ>
class RadixSortInRows {
  static constexpr int kDigitBits = 4;
  static constexpr int kKeyBits = 8 * sizeof(Key);
  using Block = BlockShape<SizeX, SizeY, SizeZ>;
  template <bool IsDescending>
  using Rank = BlockRadixRankMatch<SizeX, kDigitBits, IsDescending, hipcub::BLOCK_SCAN_WARP_SCANS, SizeY, SizeZ>;
  using Keys = Key[Count];
  using Values = Value[Count];

 public:
  union TempStorage {
    typename Rank<false>::TempStorage ascending;
    typename Rank<true>::TempStorage descending;
    RawArray<Key, Count * Block::kThreads> keys;
    RawArray<Value, Count * Block::kThreads> values;
  };

  __device__ __forceinline__ RadixSortInRows() : storage_(privateStorage<TempStorage>()) {}
  __device__ __forceinline__ RadixSortInRows(TempStorage& storage) : storage_(storage) {}

#define HIPSHIFT_SORT(Name, isDescending, isStriped)                                                    \
  __device__ __forceinline__ void Name(Keys& keys, int begin = 0, int end = kKeyBits) {                 \
    sort<isDescending>(keys, nullptr, begin, end, isStriped);                                           \
  }                                                                                                     \
  __device__ __forceinline__ void Name(Keys& keys, Values& values, int begin = 0, int end = kKeyBits) { \
    sort<isDescending>(keys, values, begin, end, isStriped);                                            \
  }
  HIPSHIFT_SORT(Sort, false, false)
  HIPSHIFT_SORT(SortDescending, true, false)
  HIPSHIFT_SORT(SortBlockedToStriped, false, true)
  HIPSHIFT_SORT(SortDescendingBlockedToStriped, true, true)
#undef HIPSHIFT_SORT

 private:
  template <class Item, class Array>
  __device__ __forceinline__ static void move(Item* items, Array& shared, const int (&to)[Count],
                                              const int (&from)[Count]) {
    Block::sync();
    for (int item = 0; item < Count; ++item) shared[to[item]] = items[item];
    Block::sync();
    for (int item = 0; item < Count; ++item) items[item] = shared[from[item]];
  }

  __device__ __forceinline__ void move(Keys& keys, Value* values, const int (&to)[Count], const int (&from)[Count]) {
    move(keys, storage_.keys, to, from);
    if (values != nullptr) move(values, storage_.values, to, from);
  }

  template <bool IsDescending>
  __device__ __forceinline__ void sort(Keys& keys, Value* values, int begin, int end, bool isStriped) {
    // Equal digits are ranked by warp, item and lane, so that is the order in which a warp must hold them.
    const int firstOfWarp = Block::warp() * kWarpLanes;
    const int lanes = Block::kThreads - firstOfWarp < kWarpLanes ? Block::kThreads - firstOfWarp : kWarpLanes;
    int ranks[Count];
    int forRanking[Count];
    int atEnd[Count];
    for (int item = 0; item < Count; ++item) {
      ranks[item] = (Block::thread() * Count) + item;
      forRanking[item] = (firstOfWarp * Count) + (item * lanes) + (Block::thread() - firstOfWarp);
      atEnd[item] = isStriped ? (item * Block::kThreads) + Block::thread() : ranks[item];
    }
    for (int first = begin; first < end; first += kDigitBits) {
      move(keys, values, ranks, forRanking);
      Block::sync();
      const KeyDigit<Key> digit{first, end - first < kDigitBits ? end - first : kDigitBits};
      if constexpr (IsDescending) {
        Rank<true>(storage_.descending).RankKeys(keys, ranks, digit);
      } else {
        Rank<false>(storage_.ascending).RankKeys(keys, ranks, digit);
      }
    }
    move(keys, values, ranks, atEnd);
  }

  TempStorage& storage_;
};

#if HIP_VERSION >= 70200000
// hipCUB's strategy for a warp goes by the number of threads that it is given.
template <class Key, int Count, class Value, class Block>
class MergeSortInRows : public hipcub::BlockMergeSortStrategy<Key, Value, Block::kThreads, Count,
                                                              MergeSortInRows<Key, Count, Value, Block>, true> {
  using Strategy = typename MergeSortInRows::BlockMergeSortStrategy;

 public:
  __device__ __forceinline__ MergeSortInRows() : Strategy(Block::thread()) {}
  __device__ __forceinline__ explicit MergeSortInRows(typename Strategy::TempStorage& storage)
      : Strategy(storage, Block::thread()) {}

  __device__ __forceinline__ void SyncImplementation() const { __syncthreads(); }
};
#endif

}  // namespace detail

template <class Key, int SizeX, int Count, class Value = hipcub::NullType, int SizeY = 1, int SizeZ = 1>
#if HIP_VERSION >= 70200000
using BlockMergeSort =
    std::conditional_t<SizeY * SizeZ == 1, hipcub::BlockMergeSort<Key, SizeX, Count, Value>,
                       detail::MergeSortInRows<Key, Count, Value, detail::BlockShape<SizeX, SizeY, SizeZ>>>;
#else
using BlockMergeSort = hipcub::BlockMergeSort<Key, SizeX, Count, Value, SizeY, SizeZ>;
#endif

template <class Key, int SizeX, int Count, class Value = hipcub::NullType, int RadixBits = 4, bool Memoize = true,
          hipcub::BlockScanAlgorithm Scan = hipcub::BLOCK_SCAN_WARP_SCANS,
          hipSharedMemConfig Banks = hipSharedMemBankSizeFourByte, int SizeY = 1, int SizeZ = 1, int LegacyArch = 0>
using BlockRadixSort =
    std::conditional_t<SizeY * SizeZ == 1,
                       hipcub::BlockRadixSort<Key, SizeX, Count, Value, RadixBits, Memoize, Scan, Banks>,
                       detail::RadixSortInRows<Key, SizeX, Count, Value, SizeY, SizeZ>>;

template <class Sample, int SizeX, int Count, int Bins,
          hipcub::BlockHistogramAlgorithm Algorithm = hipcub::BLOCK_HISTO_SORT, int SizeY = 1, int SizeZ = 1,
          int LegacyArch = 0>
using BlockHistogram =
    hipcub::BlockHistogram<Sample, SizeX, Count, Bins, SizeY * SizeZ == 1 ? Algorithm : hipcub::BLOCK_HISTO_ATOMIC,
                           SizeY, SizeZ>;

}  // namespace hipshift
#endif
