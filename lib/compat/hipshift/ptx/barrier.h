// Barriers, sleeping and stopping.
//
// An AMD block has one barrier, and it always counts all of the block's waves. A barrier's number can therefore be
// ignored as long as the whole block takes part.
#pragma once

#include <hipshift/lane.h>
#include <hipshift/ptx/modifiers.h>

#ifdef __HIP__
namespace hipshift::ptx {

HIPSHIFT_PTX_FUNCTION uint32_t threadsInBlock() { return blockDim.x * blockDim.y * blockDim.z; }

HIPSHIFT_PTX_FUNCTION void stopKernel() { __builtin_trap(); }

HIPSHIFT_PTX_FUNCTION void barSync() { __syncthreads(); }

HIPSHIFT_PTX_FUNCTION void barSync(In<uint32_t> threads) {
  if (threads >= threadsInBlock()) {
    __syncthreads();
  } else if (threads == kWarpLanes) {
    syncWarp();
  } else {
    stopKernel();
  }
}

HIPSHIFT_PTX_FUNCTION uint32_t barPopc(In<bool> predicate) { return __syncthreads_count(predicate.value); }

template <Modifier kOperation>
HIPSHIFT_PTX_FUNCTION bool barVote(In<bool> predicate) {
  return (kOperation == kAnd ? __syncthreads_and(predicate.value) : __syncthreads_or(predicate.value)) != 0;
}

// PTX allows any time from none to twice as long. One step is 64 cycles.
HIPSHIFT_PTX_FUNCTION void sleepFor(In<uint32_t> nanoseconds) {
  constexpr uint32_t kLongest = 1000000;
  for (uint32_t slept = 0; slept < nanoseconds && slept < kLongest; slept += 64) __builtin_amdgcn_s_sleep(1);
}

}  // namespace hipshift::ptx
#endif
