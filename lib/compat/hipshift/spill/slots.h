// A twin's block takes a slot of the pool when it starts, and its last thread returns it.
//
// Both are ordered for the whole device, or the cache of the slot's last user could write over its next one's data.
#pragma once

#include <hipshift/spill/pool.h>

#if defined(__HIP__) && HIPSHIFT_SPILLS
namespace hipshift {
namespace spill {

__device__ inline uint32_t takeSlot(const Pool& pool) {
  for (uint32_t word = (blockIdx.x + blockIdx.y + blockIdx.z) % pool.words;; word = (word + 1) % pool.words) {
    uint64_t seen = __hip_atomic_load(pool.taken + word, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
    while (~seen != 0) {
      const uint32_t place = __builtin_ctzll(~seen);
      seen = __hip_atomic_fetch_or(pool.taken + word, uint64_t(1) << place, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_AGENT);
      if ((seen >> place & 1) == 0) return word * 64 + place;
    }
  }
}

// It counts the threads as launched, which threadIdx and blockDim need not show.
__device__ __forceinline__ void enterSpilledBlock(const Request& request) {
  if ((__builtin_amdgcn_workitem_id_x() | __builtin_amdgcn_workitem_id_y() | __builtin_amdgcn_workitem_id_z()) == 0) {
    block().seal = kSeal;
    block().slot = (uintptr_t)request.pool.slots + uint64_t(takeSlot(request.pool)) * kSlotBytes;
    block().bytes = request.bytes;
    block().threadsAtWork =
        __builtin_amdgcn_workgroup_size_x() * __builtin_amdgcn_workgroup_size_y() * __builtin_amdgcn_workgroup_size_z();
  }
  __syncthreads();
  // Were the runtime to round the size, or the compiler to see through the promises, some code would go to LDS.
  if (!launchSpills() || wasPromised(kSharedFits)) __builtin_trap();
}

// A barrier would not do, since a thread that returned early must not count at those of the others. The simulator knows
// this function by name, as no work that follows a barrier.
__device__ __forceinline__ void leaveSpilledBlock(const Pool& pool) {
  if (__hip_atomic_fetch_add(&block().threadsAtWork, ~0U, __ATOMIC_ACQ_REL, __HIP_MEMORY_SCOPE_WORKGROUP) != 1) return;
  const uint32_t slot = (block().slot - (uintptr_t)pool.slots) / kSlotBytes;
  block().seal = 0;
  __hip_atomic_fetch_and(pool.taken + slot / 64, ~(uint64_t(1) << slot % 64), __ATOMIC_RELEASE,
                         __HIP_MEMORY_SCOPE_AGENT);
}

}  // namespace spill
}  // namespace hipshift
#endif
