// CUB's warp-wide and block-wide algorithms.
#pragma once
#include <cub/cub.cuh>

#include "record.cuh"

// Composing maps x -> scale * x + shift is associative but not commutative, so a wrong order shows.
struct Affine {
  unsigned scale, shift;
};
struct Compose {
  __device__ Affine operator()(const Affine& first, const Affine& second) const {
    return {first.scale * second.scale, first.shift * second.scale + second.shift};
  }
};
__device__ inline Affine affine(unsigned salt) { return {noise(salt) | 1, noise(salt + 1000)}; }

template <int Count>
__device__ unsigned fold(const unsigned (&items)[Count]) {
  unsigned total = 0;
  for (unsigned item : items) total = total * 31 + item;
  return total;
}

template <int Lanes>
__device__ void logicalWarp() {
  constexpr bool kSeveral = (Lanes & (Lanes - 1)) == 0;
  const unsigned lane = flatThread() % 32, rank = kSeveral ? lane % Lanes : lane;
  const unsigned index = flatThread() / (kSeveral ? Lanes : 32);
  using Reduce = cub::WarpReduce<Affine, Lanes>;
  using Scan = cub::WarpScan<Affine, Lanes>;
  __shared__ typename Reduce::TempStorage forReduce[kMaxThreads / Lanes];
  __shared__ typename Scan::TempStorage forScan[kMaxThreads / Lanes];
  if (rank >= Lanes) return;
  const unsigned mask = cub::WarpMask<Lanes>(lane / Lanes);
  RECORD("mask", mask);

  Affine result = Reduce(forReduce[index]).Reduce(affine(1), Compose());
  if (rank == 0) RECORD("reduce", result);
  __syncwarp(mask);
  result = Reduce(forReduce[index]).Reduce(affine(2), Compose(), Lanes - 3);
  if (rank == 0) RECORD("reduce some", result);
  __syncwarp(mask);
  const bool flag = noise(3) % 4 == 0;
  result = Reduce(forReduce[index]).HeadSegmentedReduce(affine(4), flag, Compose());
  if (rank == 0 || flag) RECORD("head segments", result);
  __syncwarp(mask);
  result = Reduce(forReduce[index]).TailSegmentedReduce(affine(5), flag, Compose());
  const unsigned heads = __ballot_sync(mask, flag) << 1;
  if (rank == 0 || (heads >> lane & 1)) RECORD("tail segments", result);
  __syncwarp(mask);

  Affine other;
  Scan(forScan[index]).InclusiveScan(affine(6), result, Compose(), other);
  RECORD("inclusive", result);
  RECORD("total", other);
  __syncwarp(mask);
  Scan(forScan[index]).ExclusiveScan(affine(7), result, Affine{3, 5}, Compose(), other);
  RECORD("exclusive", result);
  RECORD("total without initial", other);
  __syncwarp(mask);
  Scan(forScan[index]).Scan(affine(8), result, other, Affine{7, 9}, Compose());
  RECORD("both", Compose()(result, other));
  __syncwarp(mask);
  RECORD("broadcast", Scan(forScan[index]).Broadcast(affine(9), 5));
}

__device__ unsigned ramp[2048], scratch[2048];

__device__ void warpCollectives() {
  const unsigned thread = flatThread(), warp = thread / 32;
  RECORD("shuffle up", cub::ShuffleUp<32>(affine(10), 3, 6, 0xffffffff));
  RECORD("shuffle down", cub::ShuffleDown<16>(affine(11), 2, 11, 0xffffffff));
  RECORD("shuffle index", cub::ShuffleIndex<8>(affine(12), 13, 0xffffffff));
  RECORD("match bits", cub::MatchAny<3>(noise(13) % 8));

  __shared__ cub::WarpReduce<float>::TempStorage forSum[8];
  __shared__ cub::WarpScan<unsigned>::TempStorage forPrefix[8];
  const float sum = cub::WarpReduce<float>(forSum[warp]).Sum(noise(14) * 0x1p-9f);
  if (thread % 32 == 0) RECORD("float sum", sum);
  unsigned prefix, total;
  cub::WarpScan<unsigned>(forPrefix[warp]).ExclusiveSum(noise(15), prefix, total);
  RECORD("exclusive sum", prefix ^ total);

  using Load = cub::WarpLoad<unsigned, 4, cub::WARP_LOAD_TRANSPOSE>;
  using Store = cub::WarpStore<unsigned, 4, cub::WARP_STORE_STRIPED>;
  using Exchange = cub::WarpExchange<unsigned, 4>;
  using Sort = cub::WarpMergeSort<unsigned, 4>;
  __shared__ Load::TempStorage forLoad[8];
  __shared__ Store::TempStorage forStore[8];
  __shared__ Exchange::TempStorage forExchange[8];
  __shared__ Sort::TempStorage forSort[8];
  unsigned items[4];
  Load(forLoad[warp]).Load(ramp + warp * 128, items, 100, 7u);
  RECORD("load", fold(items));
  Exchange(forExchange[warp]).BlockedToStriped(items, items);
  RECORD("exchange", fold(items));
  Sort(forSort[warp]).Sort(items, [](unsigned left, unsigned right) { return left < right; });
  RECORD("sort", fold(items));
  Store(forStore[warp]).Store(scratch + warp * 128, items);
  __syncwarp();
  RECORD("store", scratch[thread * 4 + 1]);

  logicalWarp<32>();
  logicalWarp<8>();
  logicalWarp<11>();
  __syncwarp();
}

struct RunningPrefix {
  Affine running;
  int calls;
  __device__ Affine operator()(Affine total) {
    const Affine before = running;
    running = Compose()(running, total);
    ++calls;
    return before;
  }
};

template <int SizeX, int SizeY, cub::BlockScanAlgorithm Algorithm>
__global__ void blockScans() {
  constexpr int kThreads = SizeX * SizeY;
  const unsigned thread = flatThread();
  using Reduce = cub::BlockReduce<Affine, SizeX, cub::BLOCK_REDUCE_WARP_REDUCTIONS, SizeY>;
  using Scan = cub::BlockScan<Affine, SizeX, Algorithm, SizeY>;
  __shared__ typename Reduce::TempStorage forReduce;
  __shared__ typename Scan::TempStorage forScan;

  Affine result = Reduce(forReduce).Reduce(affine(20), Compose());
  if (thread == 0) RECORD("reduce", result);
  __syncthreads();
  result = Reduce(forReduce).Reduce(affine(21), Compose(), kThreads * 2 / 3);
  if (thread == 0) RECORD("reduce some", result);
  float fractions[2] = {noise(22) * 0x1p-9f, noise(23) * 0x1p-13f};
  const float sum = cub::BlockReduce<float, SizeX, cub::BLOCK_REDUCE_WARP_REDUCTIONS, SizeY>().Sum(fractions);
  if (thread == 0) RECORD("float sum", sum);

  Affine total;
  Scan(forScan).InclusiveScan(affine(24), result, Compose(), total);
  RECORD("inclusive", result);
  RECORD("total", total);
  __syncthreads();
  Affine items[3] = {affine(25), affine(26), affine(27)};
  Scan(forScan).ExclusiveScan(items, items, Affine{3, 5}, Compose(), total);
  for (Affine item : items) RECORD("exclusive items", item);
  RECORD("total without initial", total);
  __syncthreads();
  RunningPrefix prefix = {{9, 2}, 0};
#pragma unroll 1
  for (int round = 0; round < 3; ++round) {
    Scan(forScan).InclusiveScan(items, items, Compose(), prefix);
    if (Algorithm != cub::BLOCK_SCAN_WARP_SCANS) __syncthreads();
  }
  for (Affine item : items) RECORD("items after callbacks", item);
  if (thread % 32 == 0) RECORD("callbacks", prefix.calls);
  if (thread == 0) RECORD("running prefix", prefix.running);

  using Sum = cub::BlockScan<unsigned, SizeX, Algorithm, SizeY>;
  __shared__ typename Sum::TempStorage forSum;
  unsigned counts[2] = {noise(28), noise(29)}, count, all;
  Sum(forSum).ExclusiveSum(noise(30), count, all);
  RECORD("exclusive sum", count ^ all);
  __syncthreads();
  Sum(forSum).InclusiveSum(counts, counts);
  RECORD("inclusive sums", fold(counts));

  using Raking = cub::BlockRakingLayout<unsigned, kThreads>;
  __shared__ typename Raking::TempStorage grid;
  RECORD("raking shape", Raking::RAKING_THREADS * 1000 + Raking::SEGMENT_LENGTH * 10 + Raking::UNGUARDED);
  RECORD("raking place", Raking::PlacementPtr(grid, thread) - Raking::RakingPtr(grid, 1));
}

template <int Threads, int Count>
__global__ void blockLayouts() {
  using Load = cub::BlockLoad<unsigned, Threads, Count, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  using Store = cub::BlockStore<unsigned, Threads, Count, cub::BLOCK_STORE_WARP_TRANSPOSE>;
  using Exchange = cub::BlockExchange<unsigned, Threads, Count>;
  using Sort = cub::BlockRadixSort<unsigned, Threads, Count>;
  __shared__ union {
    typename Load::TempStorage load;
    typename Store::TempStorage store;
    typename Exchange::TempStorage exchange;
    typename Sort::TempStorage sort;
  } shared;
  unsigned items[Count];
  Load(shared.load).Load(ramp, items, Threads * Count - 19, 7u);
  RECORD("load", fold(items));
  __syncthreads();
  Exchange(shared.exchange).BlockedToWarpStriped(items, items);
  RECORD("to warp-striped", fold(items));
  __syncthreads();
  Exchange(shared.exchange).BlockedToStriped(items, items);
  RECORD("to striped", fold(items));
  __syncthreads();
  Exchange(shared.exchange).WarpStripedToBlocked(items, items);
  RECORD("from warp-striped", fold(items));
  __syncthreads();
  Sort(shared.sort).Sort(items, 0, 12);
  RECORD("radix sort", fold(items));
  __syncthreads();
  cub::StoreDirectWarpStriped(threadIdx.x, scratch, items);
  __syncthreads();
  Store(shared.store).Store(scratch, items, Threads * Count / 2 + 1);
  __syncthreads();
  cub::LoadDirectWarpStriped(threadIdx.x, scratch, items);
  RECORD("stores", fold(items));
}

__global__ void fillRamp() {
  for (unsigned index = threadIdx.x; index < 2048; index += blockDim.x) ramp[index] = noise(index);
}

inline void reportCollectives() {
  fillRamp<<<1, 64>>>();
  reportWarps<warpCollectives>("warp collectives");
  report("block scans", [] {
    blockScans<32, 1, cub::BLOCK_SCAN_RAKING><<<1, 32>>>();
    blockScans<25, 3, cub::BLOCK_SCAN_RAKING><<<1, dim3(25, 3)>>>();
    blockScans<96, 1, cub::BLOCK_SCAN_WARP_SCANS><<<1, 96>>>();
    blockScans<128, 1, cub::BLOCK_SCAN_WARP_SCANS><<<1, 128>>>();
  });
  report("block layouts", [] {
    blockLayouts<32, 8><<<1, 32>>>();
    blockLayouts<96, 3><<<1, 96>>>();
  });
}
