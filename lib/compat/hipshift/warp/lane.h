// The model under every warp-level compat header: a CUDA warp has 32 lanes, whatever the GPU's wave has.
//
// Threads fill waves in the order in which CUDA fills warps (x, then y, then z), so a 64-lane wave holds two whole
// warps, one in each half. Everything here acts on the calling thread's own half and needs no lane of the other, which
// may be in another branch or not exist. On a 32-lane wave the half is the wave.
#pragma once

#ifdef __cplusplus

namespace hipshift {
constexpr int kWarpLanes = 32;
constexpr unsigned kFullMask = 0xffffffffU;
}  // namespace hipshift

#ifdef __HIP__
#include <hip/hip_runtime.h>

// For a shuffled parameter. Lanes that only receive often leave it uninitialised, which must not count as undefined.
#if __has_attribute(maybe_undef)
#define HIPSHIFT_MAYBE_UNSET __attribute__((maybe_undef))
#else
#define HIPSHIFT_MAYBE_UNSET
#endif

namespace hipshift {

// The thread's number in its block, counted as warps are filled.
__device__ __forceinline__ unsigned threadInBlock() {
  return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}

// The thread's place in the hardware's wave: 0 to 63, or 0 to 31.
__device__ __forceinline__ unsigned waveLaneId() { return __lane_id(); }

// The wave lane that holds lane 0 of the thread's warp: 0 or 32.
__device__ __forceinline__ unsigned warpBase() { return warpSize == kWarpLanes ? 0U : waveLaneId() & 32U; }

// 0 to 31.
__device__ __forceinline__ unsigned laneId() { return waveLaneId() & 31U; }

// Bit i is set if lane i of the thread's warp is active and passed true.
__device__ __forceinline__ unsigned ballot(bool predicate) {
  return static_cast<unsigned>(__builtin_amdgcn_ballot_w64(predicate) >> warpBase());
}

__device__ __forceinline__ unsigned activeMask() { return ballot(true); }

// What an active lane of the whole wave passed as `value`. The type must be trivially copyable.
template <class Value>
__device__ __forceinline__ Value readWaveLane(HIPSHIFT_MAYBE_UNSET Value value, unsigned waveLane) {
  constexpr unsigned kWordCount = (sizeof(Value) + sizeof(int) - 1) / sizeof(int);
  int words[kWordCount] = {};
  __builtin_memcpy(words, static_cast<const void*>(__builtin_addressof(value)), sizeof(Value));
#pragma unroll
  for (unsigned word = 0; word < kWordCount; ++word) {
    words[word] = __builtin_amdgcn_ds_bpermute(static_cast<int>(waveLane << 2U), words[word]);
  }
  __builtin_memcpy(static_cast<void*>(__builtin_addressof(value)), words, sizeof(Value));
  return value;
}

// What lane `lane % 32` of the thread's warp passed as `value`. That lane must be active.
template <class Value>
__device__ __forceinline__ Value readLane(HIPSHIFT_MAYBE_UNSET Value value, unsigned lane) {
  return readWaveLane(value, warpBase() | (lane & 31U));
}

// A wave's lanes run in lockstep, so all that is left to do is to keep memory accesses on their side of the call.
__device__ __forceinline__ void syncWarp() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

}  // namespace hipshift

#endif  // __HIP__
#endif  // __cplusplus
