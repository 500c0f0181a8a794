// A wave for each warp, in kernels whose warps wait for each other.
//
// The two warps of a 64-lane wave cannot take turns. So such a kernel is launched with twice its threads, and the upper
// half of each wave ends at once. <hipshift/warp/own_wave_ids.h> numbers the rest as CUDA does. On a GPU with 32-lane
// waves nothing changes.
#pragma once

#ifdef __cplusplus
#include <hip/hip_runtime.h>
#include <hipshift/warp/wave_size.h>

#include <cstdio>

// The first statement of such a kernel.
#define HIPSHIFT_OWN_WAVES \
  if (::hipshift::isSpareLane()) return

#define HIPSHIFT_OWN_WAVES_BOUND(...) ::hipshift::ownWavesBound(__VA_ARGS__)

namespace hipshift {

constexpr int kMostThreadsInOwnWaves = 512;

constexpr int ownWavesBound(int threads) {
#ifdef __HIP_DEVICE_COMPILE__
  if (hipshift_waveSize == 32) return threads;
#endif
  return 2 * (threads < kMostThreadsInOwnWaves ? threads : kMostThreadsInOwnWaves);
}

// The size to ask the occupancy functions about.
inline int threadsInOwnWaves(int threads) { return WaveSize::ofCurrentDevice() == 32 ? threads : 2 * threads; }

// The block to launch it with. One that does not fit becomes empty, so that the launch fails.
inline dim3 ownWaves(dim3 block) {
  if (WaveSize::ofCurrentDevice() == 32) return block;
  if (block.z == 1 && 1ULL * block.x * block.y <= kMostThreadsInOwnWaves) return dim3(block.x, block.y, 2);
  std::fprintf(stderr,
               "hipshift: a kernel whose warps wait for each other takes at most %d threads, in two dimensions, on "
               "this GPU. It was launched with %u x %u x %u.\n",
               kMostThreadsInOwnWaves, block.x, block.y, block.z);
  return dim3(0, 0, 0);
}

#ifdef __HIP__
// It stops a kernel that was launched without ownWaves, or whose unit lacks the other header.
static __device__ __forceinline__ bool isSpareLane() {
  if (__builtin_amdgcn_wavefrontsize() == 32) return false;
#ifdef HIPSHIFT_HAS_OWN_WAVES
  if (hipshiftHasOwnWaves() && blockDim.z == 1)
    return __lane_id() >= 32 || hipshiftThreadOfOwnWave() >= blockDim.x * blockDim.y;
#endif
  __builtin_trap();
}
#endif

}  // namespace hipshift

#endif
