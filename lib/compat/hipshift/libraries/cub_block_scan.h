// CUB's block-wide reduction, scan and raking layout, built from 32-lane warps.
//
// Programs rely on things that hipCUB's do differently. Here TempStorage has one size in host code and on every GPU,
// so the host can size dynamic shared memory with it; a prefix callback runs in the first 32 threads only; and scans
// with a callback can follow each other on one TempStorage with no barrier between them.
#pragma once

#if defined(__cplusplus) && defined(__HIP__)
#include <hipshift/libraries/cub_block_shape.h>
#include <hipshift/libraries/cub_warp.h>

#include <hipcub/block/block_reduce.hpp>
#include <hipcub/block/block_scan.hpp>

namespace hipshift {

// The result is in thread 0. Every algorithm is served by the one that needs the least memory.
template <class Value, int SizeX, hipcub::BlockReduceAlgorithm = hipcub::BLOCK_REDUCE_WARP_REDUCTIONS, int SizeY = 1,
          int SizeZ = 1, int LegacyArch = 0>
class BlockReduce {
  using Block = detail::BlockShape<SizeX, SizeY, SizeZ>;

 public:
  struct TempStorage {
    detail::RawArray<Value, Block::kWarps> warpTotals;
  };

  __device__ __forceinline__ BlockReduce() : storage_(detail::privateStorage<TempStorage>()) {}
  __device__ __forceinline__ BlockReduce(TempStorage& storage) : storage_(storage) {}

  template <class Combine>
  __device__ __forceinline__ Value Reduce(Value value, Combine combine, int validThreads = Block::kThreads) {
    if (validThreads > Block::kThreads) validThreads = Block::kThreads;
    const bool wholeWarps = validThreads == Block::kWarps * kWarpLanes;
    typename WarpReduce<Value>::TempStorage unused;
    value = WarpReduce<Value>(unused).Reduce(value, combine,
                                             wholeWarps ? kWarpLanes : validThreads - Block::warp() * kWarpLanes);
    if (laneId() == 0) storage_.warpTotals[Block::warp()] = value;
    Block::sync();
    if (Block::thread() == 0) {
#pragma unroll
      for (int warp = 1; warp < Block::kWarps; ++warp) {
        if (warp * kWarpLanes < validThreads) value = combine(value, storage_.warpTotals[warp]);
      }
    }
    return value;
  }

  template <int Count, class Combine>
  __device__ __forceinline__ Value Reduce(Value (&items)[Count], Combine combine) {
    return Reduce(hipshift::ThreadReduce(items, combine), combine);
  }

  __device__ __forceinline__ Value Sum(Value value, int validThreads = Block::kThreads) {
    return Reduce(value, hipcub::Sum(), validThreads);
  }

  template <int Count>
  __device__ __forceinline__ Value Sum(Value (&items)[Count]) {
    return Reduce(items, hipcub::Sum());
  }

 private:
  TempStorage& storage_;
};

// Every scan takes one value or an array of them for each thread. It may start from an initial value or from what a
// callback makes of the block's total; without either, the first exclusive result is unspecified.
template <class Value, int SizeX, hipcub::BlockScanAlgorithm Algorithm = hipcub::BLOCK_SCAN_RAKING, int SizeY = 1,
          int SizeZ = 1, int LegacyArch = 0, bool NativeWaves = false>
class BlockScan {
  using Block = detail::BlockShape<SizeX, SizeY, SizeZ>;

  template <class Output>
  struct Items {
    static constexpr int kCount = 1;
    using Input = const Value&;
  };
  template <int Count>
  struct Items<Value[Count]> {
    static constexpr int kCount = Count;
    using Input = const Value (&)[Count];
  };
  template <class Output>
  using Input = typename Items<Output>::Input;

  // Tells a callback from a total and an operation from an initial value, which stand in the same places.
  template <class Other>
  using IfNoValue = std::enable_if_t<!std::is_convertible<Other, Value>::value, int>;

  struct NoStart {};

 public:
  struct TempStorage {
    detail::RawArray<Value, Block::kWarps> warpTotals;
    detail::RawArray<Value, 1> blockPrefix;
  };

  __device__ __forceinline__ BlockScan() : storage_(detail::privateStorage<TempStorage>()) {}
  __device__ __forceinline__ BlockScan(TempStorage& storage) : storage_(storage) {}

#define HIPSHIFT_DEFINE_SCANS(Name, inclusive)                                                                     \
  template <class Output, class Combine>                                                                           \
  __device__ __forceinline__ void Name(Input<Output> input, Output& output, Combine combine) {                     \
    scan<inclusive>(input, output, combine, NoStart());                                                            \
  }                                                                                                                \
  template <class Output, class Combine, IfNoValue<Combine> = 0>                                                   \
  __device__ __forceinline__ void Name(Input<Output> input, Output& output, Combine combine, Value& total) {       \
    total = scan<inclusive>(input, output, combine, NoStart());                                                    \
  }                                                                                                                \
  template <class Output, class Combine>                                                                           \
  __device__ __forceinline__ void Name(Input<Output> input, Output& output, Value initial, Combine combine) {      \
    scan<inclusive>(input, output, combine, [&](const Value&) { return initial; });                                \
  }                                                                                                                \
  template <class Output, class Combine>                                                                           \
  __device__ __forceinline__ void Name(Input<Output> input, Output& output, Value initial, Combine combine,        \
                                       Value& total) {                                                             \
    total = scan<inclusive>(input, output, combine, [&](const Value&) { return initial; });                        \
  }                                                                                                                \
  template <class Output, class Combine, class Callback, IfNoValue<Combine> = 0, IfNoValue<Callback> = 0>          \
  __device__ __forceinline__ void Name(Input<Output> input, Output& output, Combine combine, Callback& callback) { \
    scan<inclusive>(input, output, combine, [&](const Value& total) { return askFirstWarp(callback, total); });    \
  }
  HIPSHIFT_DEFINE_SCANS(InclusiveScan, true)
  HIPSHIFT_DEFINE_SCANS(ExclusiveScan, false)
#undef HIPSHIFT_DEFINE_SCANS

  template <class Output, class... TotalOrCallback>
  __device__ __forceinline__ void InclusiveSum(Input<Output> input, Output& output, TotalOrCallback&... last) {
    InclusiveScan<Output>(input, output, hipcub::Sum(), last...);
  }

  template <class Output>
  __device__ __forceinline__ void ExclusiveSum(Input<Output> input, Output& output) {
    ExclusiveScan<Output>(input, output, Value{}, hipcub::Sum());
  }

  template <class Output>
  __device__ __forceinline__ void ExclusiveSum(Input<Output> input, Output& output, Value& total) {
    ExclusiveScan<Output>(input, output, Value{}, hipcub::Sum(), total);
  }

  template <class Output, class Callback, IfNoValue<Callback> = 0>
  __device__ __forceinline__ void ExclusiveSum(Input<Output> input, Output& output, Callback& callback) {
    ExclusiveScan<Output>(input, output, hipcub::Sum(), callback);
  }

 private:
  template <class Callback>
  __device__ __forceinline__ Value askFirstWarp(Callback& callback, Value total) {
    if (Block::thread() < (NativeWaves ? warpSize : kWarpLanes)) {
      const Value prefix = callback(total);
      if (Block::thread() == 0) storage_.blockPrefix[0] = prefix;
    }
    Block::sync();
    return storage_.blockPrefix[0];
  }

  // Sets `before` to the combination of all earlier threads' values (unspecified in thread 0); returns the total.
  template <class Combine>
  __device__ __forceinline__ Value scanThreads(Value value, Value& before, Combine& combine) {
    typename WarpScan<Value>::TempStorage unused;
    constexpr bool kRakes =
        Block::kWarps > 1 && (Algorithm != hipcub::BLOCK_SCAN_WARP_SCANS || Block::kThreads % kWarpLanes != 0);
    if constexpr (kRakes && std::is_same<Value, bool>::value) {
      // Where CUB rakes, its warps do not take a thread's own value off a sum.
      WarpScan<Value>(unused).Scan(value, value, before, [&](bool left, bool right) { return combine(left, right); });
    } else {
      WarpScan<Value>(unused).Scan(value, value, before, combine);
    }
    if (laneId() == kWarpLanes - 1 || Block::thread() == Block::kThreads - 1)
      storage_.warpTotals[Block::warp()] = value;
    Block::sync();
    Value total = storage_.warpTotals[0];
    Value earlierWarps = total;
#pragma unroll
    for (int warp = 1; warp < Block::kWarps; ++warp) {
      if (warp == Block::warp()) earlierWarps = total;
      total = combine(total, storage_.warpTotals[warp]);
    }
    if (Block::warp() != 0) before = laneId() == 0 ? earlierWarps : static_cast<Value>(combine(earlierWarps, before));
    return total;
  }

  // `start` turns the block's total into the value that precedes the block.
  template <bool Inclusive, class Output, class Combine, class Start>
  __device__ __forceinline__ Value scan(Input<Output> input, Output& output, Combine& combine, Start start) {
    constexpr int kCount = Items<Output>::kCount;
    static_assert(sizeof(Output) == kCount * sizeof(Value), "the output must have the scan's type");
    const auto& inputs = reinterpret_cast<const Value(&)[kCount]>(input);
    auto& outputs = reinterpret_cast<Value(&)[kCount]>(output);

    Value running = inputs[0];
    const Value total = scanThreads(hipshift::ThreadReduce(inputs, combine), running, combine);
    bool isFirst = Block::thread() == 0;
    if constexpr (!std::is_same<Start, NoStart>::value) {
      const Value prefix = start(total);
      running = isFirst ? prefix : static_cast<Value>(combine(prefix, running));
      isFirst = false;
    }
#pragma unroll
    for (int item = 0; item < kCount; ++item) {
      const Value next = item == 0 && isFirst ? inputs[0] : static_cast<Value>(combine(running, inputs[item]));
      outputs[item] = Inclusive ? next : running;
      running = next;
    }
    return total;
  }

  TempStorage& storage_;
};

// For code with native waves, whose callback expects the whole first wave.
template <class Value, int SizeX, hipcub::BlockScanAlgorithm Algorithm = hipcub::BLOCK_SCAN_RAKING, int SizeY = 1,
          int SizeZ = 1, int LegacyArch = 0>
using WaveBlockScan = BlockScan<Value, SizeX, Algorithm, SizeY, SizeZ, LegacyArch, true>;

// A value for each thread, cut into equal segments that the threads of the first warp walk through.
template <class Value, int Threads, int LegacyArch = 0>
struct BlockRakingLayout {
  static constexpr int SHARED_ELEMENTS = Threads;
  static constexpr int MAX_RAKING_THREADS = Threads < kWarpLanes ? Threads : kWarpLanes;
  static constexpr int SEGMENT_LENGTH = (Threads + MAX_RAKING_THREADS - 1) / MAX_RAKING_THREADS;
  static constexpr int RAKING_THREADS = (Threads + SEGMENT_LENGTH - 1) / SEGMENT_LENGTH;
  static constexpr bool HAS_CONFLICTS = kWarpLanes % SEGMENT_LENGTH == 0;
  static constexpr int CONFLICT_DEGREE = HAS_CONFLICTS ? MAX_RAKING_THREADS * SEGMENT_LENGTH / kWarpLanes : 1;
  // An odd distance between segments spreads them over the memory banks.
  static constexpr bool USE_SEGMENT_PADDING = SEGMENT_LENGTH > 2 && SEGMENT_LENGTH % 2 == 0;
  static constexpr int GRID_ELEMENTS = RAKING_THREADS * (SEGMENT_LENGTH + USE_SEGMENT_PADDING);
  static constexpr bool UNGUARDED = Threads % RAKING_THREADS == 0;

  struct alignas(16) alignas(Value) TempStorage {
    detail::RawArray<Value, GRID_ELEMENTS> grid;
  };

  static __device__ __forceinline__ Value* RakingPtr(TempStorage& storage, unsigned thread) {
    return &storage.grid[thread * (SEGMENT_LENGTH + USE_SEGMENT_PADDING)];
  }

  static __device__ __forceinline__ Value* PlacementPtr(TempStorage& storage, unsigned thread) {
    return RakingPtr(storage, thread / SEGMENT_LENGTH) + thread % SEGMENT_LENGTH;
  }
};

}  // namespace hipshift

#endif
