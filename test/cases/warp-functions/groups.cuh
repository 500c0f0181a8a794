// Cooperative groups.
#pragma once
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include <cuda/atomic>

#include "record.cuh"

namespace cg = cooperative_groups;

template <class Group>
__device__ __attribute__((noinline)) void algorithms(const Group& group) {
  RECORD("rank", group.thread_rank());
  RECORD("size", group.size());
  RECORD("meta rank", group.meta_group_rank());
  RECORD("meta size", group.meta_group_size());
  RECORD("shfl", group.shfl(1ull * noise(1) << 9, group.size() * 2 / 3));
  RECORD("any", group.any(noise(2) % 23 == 0));
  RECORD("all", group.all(noise(3) % 23 != 0));
  RECORD("sum", cg::reduce(group, noise(4), cg::plus<unsigned>()));
  RECORD("least", cg::reduce(group, noise(5) * 0.5, cg::less<double>()));
  RECORD("greatest", cg::reduce(group, static_cast<int>(noise(6)), cg::greater<int>()));
  RECORD("inclusive", cg::inclusive_scan(group, noise(7), cg::bit_xor<unsigned>()));
  RECORD("exclusive", cg::exclusive_scan(group, noise(8)));
  RECORD("one call", cg::invoke_one_broadcast(group, [](int seed) { return seed + 1; }, 41));

  __shared__ unsigned totals[kMaxThreads];
  unsigned& total = totals[group.shfl(flatThread(), 0)];
  if (group.thread_rank() == 0) total = 100;
  group.sync();
  cuda::atomic_ref<unsigned, cuda::thread_scope_block> shared(total);
  RECORD("claimed", cg::exclusive_scan_update(group, shared, noise(9) % 5));
  group.sync();
  cg::reduce_update_async(group, shared, noise(10), cg::bit_xor<unsigned>());
  group.sync();
  RECORD("updated", total);
  group.sync();
}

template <class Group>
__device__ __attribute__((noinline)) void laneOperations(const Group& group) {
  algorithms(group);
  RECORD("up", group.shfl_up(noise(11), 2));
  RECORD("down", group.shfl_down(noise(12), 3));
  RECORD("ballot", group.ballot(noise(13) & 1));
  RECORD("match any", group.match_any(noise(14) % 3));
  int equal;
  RECORD("match all", group.match_all(flatThread() / 16, equal));
  RECORD("match all flag", equal);
}

__device__ __attribute__((noinline)) void asPlainGroup(cg::thread_group group) {
  __shared__ unsigned passed[kMaxThreads];
  passed[flatThread()] = noise(15);
  group.sync();
  RECORD("plain group", passed[flatThread() - group.thread_rank() + group.size() - 1]);
  group.sync();
}

__device__ void warpGroups() {
  const cg::thread_block block = cg::this_thread_block();
  const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  const cg::thread_block_tile<4> quad = cg::tiled_partition<4>(warp);
  laneOperations(warp);
  RECORD("float sum", cg::reduce(warp, noise(16) * 0x1p-9f, cg::plus<float>()));
  RECORD("float scan", cg::inclusive_scan(warp, noise(17) * 0x1p-9f));
  RECORD("xor", warp.shfl_xor(make_float2(noise(18), 1), 17));
  RECORD("xor in quad", quad.shfl_xor(noise(19), 3));
  laneOperations(quad);
  warp.sync();
  const cg::coalesced_group side = cg::binary_partition(warp, noise(20) % 3 == 0);
  laneOperations(side);
  warp.sync();
  laneOperations(cg::labeled_partition(warp, noise(21) % 5));
  warp.sync();
  laneOperations(cg::tiled_partition(side, 4));
  warp.sync();
  if (noise(22) % 3 != 0) {
    const cg::coalesced_group active = cg::coalesced_threads();
    RECORD("coalesced", active.size() * 100 + active.thread_rank());
  }
  warp.sync();
  asPlainGroup(quad);
  warp.sync();
  asPlainGroup(cg::tiled_partition(block, 16));
}

__global__ void largeTiles(const unsigned* source) {
  const cg::thread_block block = cg::this_thread_block();
  const cg::thread_block_tile<128> half = cg::tiled_partition<128>(block);
  // The two tiles meet a different number of times.
  for (unsigned round = 0; round <= half.meta_group_rank(); ++round) algorithms(half);
  algorithms(cg::tiled_partition<64>(half));
  asPlainGroup(block);

  __shared__ __align__(16) unsigned copy[300];
  cg::memcpy_async(block, copy, source, sizeof copy);
  cg::wait(block);
  RECORD("copied", copy[299 - block.thread_rank()]);
  block.sync();
  cg::memcpy_async(block, reinterpret_cast<char*>(copy) + 1, 77, reinterpret_cast<const char*>(source + 40), 90);
  cg::wait(block);
  RECORD("copied bytes", copy[block.thread_rank()]);
}

__global__ void wholeGrid(unsigned* exchanged) {
  const cg::grid_group grid = cg::this_grid();
  exchanged[grid.thread_rank()] = noise(grid.block_rank());
  grid.sync();
  if (grid.block_rank() != 0) return;
  RECORD("valid", grid.is_valid());
  RECORD("size", grid.size());
  RECORD("from the last block", exchanged[grid.size() - 1 - grid.thread_rank()]);
}

inline void reportGroups() {
  reportWarps<warpGroups>("groups in a warp");
  unsigned* memory;
  cudaMalloc(&memory, 4096);
  report("grid", [&] {
    void* arguments[] = {&memory};
    cudaLaunchCooperativeKernel(reinterpret_cast<void*>(wholeGrid), dim3(2, 2), dim3(48, 2), arguments, 0, 0);
  });
  report("large tiles", [&] { largeTiles<<<1, dim3(16, 16)>>>(memory); });
  cudaFree(memory);
}
