// Names that CUDA 13 no longer has, so that no recording is possible, against their documented meaning.
#include <cub/block/block_reduce.cuh>
#include <cub/thread/thread_load.cuh>
#include <cub/thread/thread_reduce.cuh>
#include <cub/thread/thread_store.cuh>
#include <cub/util_ptx.cuh>

#include "expect.cuh"

// A program's own overloads and helpers keep their meaning.
struct Pair {
  int first, second;
};
__device__ Pair __shfl_xor_sync(unsigned mask, Pair pair, int flipped) {
  return {__shfl_xor_sync(mask, pair.second, flipped), __shfl_xor_sync(mask, pair.first, flipped)};
}
__device__ unsigned __lanemask_lt() { return 7; }

static_assert(CUB_PTX_WARP_THREADS == 32 && CUB_WARP_THREADS(0) == 1 << CUB_LOG_WARP_THREADS(0), "");
static_assert(CUB_VERSION >= 200000, "");

__global__ void check() {
  const int thread = threadIdx.x, lane = thread % 32, first = thread - lane;
  EXPECT(__shfl(thread, 33) == first + 1);
  EXPECT(__shfl_up(thread * 0.5, 2) == 0.5 * (lane >= 2 ? thread - 2 : thread));
  EXPECT(__shfl_down(thread, 4) == (lane < 28 ? thread + 4 : thread));
  EXPECT(__shfl_xor(thread, 16, warpSize) == (thread ^ 16));
  EXPECT(__ballot(thread >= 40) == (first == 0 ? 0u : first == 32 ? 0xffffff00u : 0xffffffffu));
  EXPECT(!__any(thread == 40) == (first != 32));
  EXPECT(!__all(thread != 3) == (first == 0));
  EXPECT(__shfl_xor_sync(~0u, Pair{thread, -1}, 1).second == (thread ^ 1));
  EXPECT(__lanemask_lt() == 7);

  const unsigned own = 1u << lane;
  EXPECT(cub::LaneId() == lane && cub::WarpId() == thread / 32);
  EXPECT(cub::LaneMaskLt() == own - 1 && cub::LaneMaskLe() == own + (own - 1));
  EXPECT(cub::LaneMaskGe() == 0 - own && cub::LaneMaskGt() == 0 - own - own);
  EXPECT(cub::WARP_BALLOT(thread % 64 == 33, ~0u) == (first == 32 ? 2 : 0));
  EXPECT(!cub::WARP_ANY(thread == 70, ~0u) == (first != 64) && !cub::WARP_ALL(thread != 70, ~0u) == (first == 64));
  cub::WARP_SYNC(~0u);

  __shared__ Pair passed[96];
  cub::ThreadStore<cub::STORE_CG>(passed + thread, Pair{thread, -thread});
  cub::WARP_SYNC(~0u);
  const Pair* neighbour = passed + (thread ^ 1);
  EXPECT(cub::ThreadLoad<cub::LOAD_VOLATILE>(neighbour).second == -(thread ^ 1));
  EXPECT(cub::ThreadLoad<cub::LOAD_LDG>(&neighbour->first) == (thread ^ 1));
  const float readings[] = {2, NAN, 3};
  EXPECT(cub::internal::ThreadReduce(readings, cub::Min(), 5.f) == 2);

  // More valid threads than the block has.
  using namespace cub;
  __shared__ BlockReduce<int, 96>::TempStorage storage;
  const int largest = BlockReduce<int, 96>(storage).Reduce(-5 - thread, Max(), 1000);
  CTA_SYNC();
  const int sum = BlockReduce<int, 96>(storage).Reduce(thread, Sum());
  if (thread == 0) EXPECT(largest == -5 && sum == 95 * 96 / 2);
}

int main() {
  check<<<1, 96>>>();
  return finish();
}
