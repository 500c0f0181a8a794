// CUB's warp-striped layout with 32-lane warps, and the block-wide loads, stores and exchanges that use it.
//
// In that layout, item i of lane l is element 32 * i + l of its warp's run. hipCUB stripes over the wave instead, and
// refuses *_WARP_TRANSPOSE for a block that is no multiple of it. The other algorithms are hipCUB's own.
#pragma once

#if defined(__cplusplus) && defined(__HIP__)
#include <hipshift/libraries/cub_block_shape.h>

#include <hipcub/block/block_exchange.hpp>
#include <hipcub/block/block_load.hpp>
#include <hipcub/block/block_store.hpp>
#include <type_traits>

namespace hipshift {
namespace detail {

template <int Count>
__device__ __forceinline__ int warpStripedIndex(int thread, int item) {
  return (thread & ~(kWarpLanes - 1)) * Count + item * kWarpLanes + (thread & (kWarpLanes - 1));
}

}  // namespace detail

template <class Value, int Count, class Iterator>
__device__ __forceinline__ void LoadDirectWarpStriped(int thread, Iterator source, Value (&items)[Count]) {
#pragma unroll
  for (int item = 0; item < Count; ++item) items[item] = source[detail::warpStripedIndex<Count>(thread, item)];
}

template <class Value, int Count, class Iterator>
__device__ __forceinline__ void LoadDirectWarpStriped(int thread, Iterator source, Value (&items)[Count], int valid) {
#pragma unroll
  for (int item = 0; item < Count; ++item) {
    const int index = detail::warpStripedIndex<Count>(thread, item);
    if (index < valid) items[item] = source[index];
  }
}

template <class Value, class Fill, int Count, class Iterator>
__device__ __forceinline__ void LoadDirectWarpStriped(int thread, Iterator source, Value (&items)[Count], int valid,
                                                      Fill fill) {
#pragma unroll
  for (int item = 0; item < Count; ++item) items[item] = fill;
  hipshift::LoadDirectWarpStriped(thread, source, items, valid);
}

template <class Value, int Count, class Iterator>
__device__ __forceinline__ void StoreDirectWarpStriped(int thread, Iterator target, Value (&items)[Count]) {
#pragma unroll
  for (int item = 0; item < Count; ++item) target[detail::warpStripedIndex<Count>(thread, item)] = items[item];
}

template <class Value, int Count, class Iterator>
__device__ __forceinline__ void StoreDirectWarpStriped(int thread, Iterator target, Value (&items)[Count], int valid) {
#pragma unroll
  for (int item = 0; item < Count; ++item) {
    const int index = detail::warpStripedIndex<Count>(thread, item);
    if (index < valid) target[index] = items[item];
  }
}

namespace detail {

// Moves items between the warp-striped and the blocked layout. Each warp keeps to its own part of the memory, so there
// is no barrier, and none is needed between two transposes of one type.
template <class Value, int Count, class Block>
struct alignas(16) alignas(Value) WarpTransposer {
  // A gap after every 32 elements keeps blocked accesses off each other's memory banks.
  static constexpr bool kPadded = Count > 4 && (Count & (Count - 1)) == 0;
  static constexpr int kElements = Block::kThreads * Count;
  static constexpr int kLanes = Block::kThreads < kWarpLanes ? Block::kThreads : kWarpLanes;

  RawArray<Value, kElements + (kPadded ? kElements / kWarpLanes : 0)> elements;

  template <bool ToBlocked, class Output>
  __device__ __forceinline__ void transpose(const Value (&input)[Count], Output (&output)[Count]) {
#pragma unroll
    for (int item = 0; item < Count; ++item) at<ToBlocked>(item) = input[item];
    syncWarp();
#pragma unroll
    for (int item = 0; item < Count; ++item) output[item] = at<!ToBlocked>(item);
    syncWarp();
  }

  template <bool Striped>
  __device__ __forceinline__ Value& at(int item) {
    const unsigned thread = Block::thread();
    const unsigned lane = thread % kWarpLanes;
    const unsigned index = Striped ? (thread - lane) * Count + item * kLanes + lane : thread * Count + item;
    return elements[kPadded ? index + index / kWarpLanes : index];
  }
};

// BlockLoad and BlockStore for *_WARP_TRANSPOSE.
template <class Value, int Count, class Block>
class WarpTransposedAccess {
  static_assert(Block::kThreads % kWarpLanes == 0, "*_WARP_TRANSPOSE needs a block of whole warps");

 public:
  using TempStorage = WarpTransposer<Value, Count, Block>;

  __device__ __forceinline__ WarpTransposedAccess() : storage_(privateStorage<TempStorage>()) {}
  __device__ __forceinline__ WarpTransposedAccess(TempStorage& storage) : storage_(storage) {}

  template <class Iterator, class... ValidAndFill>
  __device__ __forceinline__ void Load(Iterator source, Value (&items)[Count], ValidAndFill... bounds) {
    hipshift::LoadDirectWarpStriped(Block::thread(), source, items, bounds...);
    storage_.template transpose<true>(items, items);
  }

  template <class Iterator>
  __device__ __forceinline__ void Store(Iterator target, Value (&items)[Count]) {
    storage_.template transpose<false>(items, items);
    hipshift::StoreDirectWarpStriped(Block::thread(), target, items);
  }

  template <class Iterator>
  __device__ __forceinline__ void Store(Iterator target, Value (&items)[Count], int valid) {
    storage_.template transpose<false>(items, items);
    __syncthreads();  // CUB has a barrier here, and a program may be leaning on it.
    hipshift::StoreDirectWarpStriped(Block::thread(), target, items, valid);
  }

 private:
  TempStorage& storage_;
};

// The same for *_TRANSPOSE in a block with rows, which rocPRIM's take for one row.
template <class Value, int SizeX, int Count, int SizeY, int SizeZ>
class TransposedAccess {
  using Block = BlockShape<SizeX, SizeY, SizeZ>;
  using Exchange = hipcub::BlockExchange<Value, SizeX, Count, false, SizeY, SizeZ>;

 public:
  using TempStorage = typename Exchange::TempStorage;

  __device__ __forceinline__ TransposedAccess() : storage_(privateStorage<TempStorage>()) {}
  __device__ __forceinline__ TransposedAccess(TempStorage& storage) : storage_(storage) {}

  template <class Iterator, class... ValidAndFill>
  __device__ __forceinline__ void Load(Iterator source, Value (&items)[Count], ValidAndFill... bounds) {
    hipcub::LoadDirectStriped<Block::kThreads>(Block::thread(), source, items, bounds...);
    Exchange(storage_).StripedToBlocked(items, items);
  }

  template <class Iterator, class... Valid>
  __device__ __forceinline__ void Store(Iterator target, Value (&items)[Count], Valid... bound) {
    Exchange(storage_).BlockedToStriped(items, items);
    hipcub::StoreDirectStriped<Block::kThreads>(Block::thread(), target, items, bound...);
  }

 private:
  TempStorage& storage_;
};

}  // namespace detail

template <class Value, int SizeX, int Count, hipcub::BlockLoadAlgorithm Algorithm = hipcub::BLOCK_LOAD_DIRECT,
          int SizeY = 1, int SizeZ = 1, int LegacyArch = 0>
using BlockLoad =
    std::conditional_t<Algorithm == hipcub::BLOCK_LOAD_WARP_TRANSPOSE ||
                           Algorithm == hipcub::BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED,
                       detail::WarpTransposedAccess<Value, Count, detail::BlockShape<SizeX, SizeY, SizeZ>>,
                       std::conditional_t<Algorithm == hipcub::BLOCK_LOAD_TRANSPOSE && SizeY * SizeZ != 1,
                                          detail::TransposedAccess<Value, SizeX, Count, SizeY, SizeZ>,
                                          hipcub::BlockLoad<Value, SizeX, Count, Algorithm, SizeY, SizeZ>>>;

template <class Value, int SizeX, int Count, hipcub::BlockStoreAlgorithm Algorithm = hipcub::BLOCK_STORE_DIRECT,
          int SizeY = 1, int SizeZ = 1, int LegacyArch = 0>
using BlockStore =
    std::conditional_t<Algorithm == hipcub::BLOCK_STORE_WARP_TRANSPOSE ||
                           Algorithm == hipcub::BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED,
                       detail::WarpTransposedAccess<Value, Count, detail::BlockShape<SizeX, SizeY, SizeZ>>,
                       std::conditional_t<Algorithm == hipcub::BLOCK_STORE_TRANSPOSE && SizeY * SizeZ != 1,
                                          detail::TransposedAccess<Value, SizeX, Count, SizeY, SizeZ>,
                                          hipcub::BlockStore<Value, SizeX, Count, Algorithm, SizeY, SizeZ>>>;

template <class Value, int SizeX, int Count, bool TimeSliced = false, int SizeY = 1, int SizeZ = 1, int LegacyArch = 0>
class BlockExchange : public hipcub::BlockExchange<Value, SizeX, Count, TimeSliced, SizeY, SizeZ> {
  using Base = hipcub::BlockExchange<Value, SizeX, Count, TimeSliced, SizeY, SizeZ>;

 public:
  union TempStorage {
    typename Base::TempStorage block;
    detail::WarpTransposer<Value, Count, detail::BlockShape<SizeX, SizeY, SizeZ>> warps;
  };

  __device__ __forceinline__ BlockExchange() : BlockExchange(detail::privateStorage<TempStorage>()) {}
  __device__ __forceinline__ BlockExchange(TempStorage& storage) : Base(storage.block), storage_(storage) {}

  template <class Output>
  __device__ __forceinline__ void WarpStripedToBlocked(const Value (&input)[Count], Output (&output)[Count]) {
    storage_.warps.template transpose<true>(input, output);
  }

  template <class Output>
  __device__ __forceinline__ void BlockedToWarpStriped(const Value (&input)[Count], Output (&output)[Count]) {
    storage_.warps.template transpose<false>(input, output);
  }

  __device__ __forceinline__ void WarpStripedToBlocked(Value (&items)[Count]) { WarpStripedToBlocked(items, items); }
  __device__ __forceinline__ void BlockedToWarpStriped(Value (&items)[Count]) { BlockedToWarpStriped(items, items); }

 private:
  TempStorage& storage_;
};

}  // namespace hipshift

#endif
