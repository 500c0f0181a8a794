// Other ways to reach the warp's names, and a program's own names that look like them.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include <cub/cub.cuh>
#include <cuda/std/limits>

#include "expect.cuh"

using namespace cooperative_groups;
using ::cub::WarpReduce;
namespace primitives = cub;
namespace gpu_std = cuda::std;

#define ACTIVE_MASK 5
#define SHUFFLE(kind, ...) __shfl_##kind##_sync(0xffffffff, __VA_ARGS__)

template <typename T>
__device__ __forceinline__ T WARP_SHFL_XOR(T value, int laneMask, int width = warpSize, unsigned mask = 0xffffffff) {
  return 1 + __shfl_xor_sync(mask, value, laneMask, width);
}

struct Launch {
  int warpSize;
  __device__ int twice() const { return 2 * warpSize; }
};

__device__ int hidden(int warpSize) { return warpSize + 1; }

template <unsigned Size>
__device__ int countOf(thread_block_tile<Size> tile) {
  return reduce(tile, 1, plus<int>());
}

__global__ void check(Launch launch) {
  const int thread = threadIdx.x;
  EXPECT(ACTIVE_MASK == 5 && launch.twice() == 14 && hidden(2) == 3 && ::warpSize == 32);
  EXPECT(WARP_SHFL_XOR(thread, 16) == 1 + (thread ^ 16));
  EXPECT(SHUFFLE(down, thread, 1) == thread + (thread % 32 != 31));
  EXPECT(::__shfl_sync(~0u, thread, 0) == thread / 32 * 32);
  EXPECT(countOf<32>(tiled_partition<32>(this_thread_block())) == 32 && coalesced_threads().size() == 32);
  EXPECT(gpu_std::numeric_limits<short>::max() == 32767);

  __shared__ WarpReduce<int>::TempStorage forReduce[3];
  __shared__ primitives::WarpScan<int>::TempStorage forScan[3];
  const int total = WarpReduce<int>(forReduce[thread / 32]).Sum(1);
  int prefix;
  primitives::WarpScan<int>(forScan[thread / 32]).ExclusiveSum(1, prefix);
  EXPECT(prefix == thread % 32 && (thread % 32 != 0 || total == 32));
}

int main() {
  check<<<1, 96>>>({7});
  return finish();
}
