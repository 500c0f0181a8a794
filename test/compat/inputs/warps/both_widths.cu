// Written for warps of any width, with the 32-bit full mask that such code passes everywhere.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda_bf16.h>

#include <cub/block/block_scan.cuh>

#include "expect.cuh"

#ifdef __HIP_PLATFORM_AMD__
typedef unsigned long long Mask;
__device__ Mask lanesWith(int predicate) { return __ballot(predicate); }
#else
typedef unsigned Mask;
__device__ Mask lanesWith(int predicate) { return __ballot_sync(0xffffffff, predicate); }
#endif

__global__ void check(int hostWidth) {
  const int thread = threadIdx.x, lane = thread % warpSize, first = thread - lane;
  const Mask everyLane = ~Mask{0} >> (8 * sizeof(Mask) - warpSize), evenLanes = everyLane / 3;
  EXPECT(hostWidth == warpSize);
  int sum = lane;
  for (int step = warpSize / 2; step > 0; step /= 2) sum += __shfl_xor_sync(0xffffffff, sum, step);
  EXPECT(sum == warpSize * (warpSize - 1) / 2);
  EXPECT(__shfl_sync(-1, thread * 0.5, warpSize - 1) == 0.5 * (first + warpSize - 1));
  EXPECT(__shfl_up_sync(everyLane, thread, 1) == (lane == 0 ? thread : thread - 1));
  EXPECT(__bfloat162float(__shfl_down_sync(~0u, __float2bfloat16(thread), 1, 8)) == thread + (lane % 8 != 7));
  EXPECT(__ballot_sync(0xffffffff, lane % 2 == 0) == evenLanes && lanesWith(lane % 2 == 0) == evenLanes);
  EXPECT(__any_sync(0xffffffff, lane == warpSize - 1) && !__all_sync(0xffffffff, lane != warpSize - 1));
  EXPECT(__match_any_sync(0xffffffff, lane % 2) == evenLanes << lane % 2);
  int equal;
  EXPECT(__match_all_sync(0xffffffff, first, &equal) == everyLane && equal);
  EXPECT(__reduce_add_sync(0xffffffff, lane) == sum);
  __syncwarp(0xffffffff);
  if (lane % 2 == 0) {
    EXPECT(__activemask() == evenLanes);
    EXPECT(__reduce_max_sync(evenLanes, lane) == warpSize - 2);
  }

  // The callback runs in the whole first warp.
  auto countLanes = [](int total) { return 1000 * total + __popcll(__ballot_sync(0xffffffff, 1)); };
  int prefix;
  cub::BlockScan<int, 128>().ExclusiveSum(1, prefix, countLanes);
  EXPECT(prefix == 128000 + warpSize + thread);

  namespace cg = cooperative_groups;
  const auto tile = cg::tiled_partition<64>(cg::this_thread_block());
  EXPECT(cg::reduce(tile, 1, cg::plus<int>()) == 64);
#ifdef __HIP_PLATFORM_AMD__
  if (warpSize == 64) {
    EXPECT(tile.shfl_down(lane, 40) == (lane < 24 ? lane + 40 : lane));
    EXPECT(tile.ballot(lane % 2 == 0) == evenLanes);
  }
#endif
}

int main() {
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
  printf("%d lanes, %d.%d\n", properties.warpSize, properties.major, properties.minor);
  check<<<1, 128>>>(properties.warpSize);
  return finish();
}
