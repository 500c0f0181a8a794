// Kernels that give each warp one piece of work, and reductions across its lanes.
#pragma once

#include <cstdint>

namespace nibbles {

constexpr int kWarpSize = 32;
constexpr int kWarpsPerBlock = 4;
constexpr int kThreadsPerBlock = kWarpSize * kWarpsPerBlock;

constexpr unsigned blocksFor(int64_t items, int itemsPerBlock) {
  return static_cast<unsigned>((items + itemsPerBlock - 1) / itemsPerBlock);
}

__device__ inline int laneIndex() { return threadIdx.x % kWarpSize; }

__device__ inline int64_t warpIndexInGrid() { return int64_t{blockIdx.x} * kWarpsPerBlock + threadIdx.x / kWarpSize; }

// Combines the values of each run of kLanes lanes, and gives all of them the result.
template <int kLanes = kWarpSize, class T, class Combine>
__device__ T reduceLanes(T value, Combine combine) {
#pragma unroll
  for (int distance = kLanes / 2; distance > 0; distance /= 2) {
    value = combine(value, __shfl_xor_sync(0xffffffff, value, distance));
  }
  return value;
}

}  // namespace nibbles
