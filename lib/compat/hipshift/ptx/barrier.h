// Barriers for the whole block, sleeping and stopping.
//
// An AMD block has one barrier, and it always counts all of the block's waves. A barrier's number can therefore be
// ignored as long as the whole block takes part.
#pragma once

#include <hipshift/ptx/modifiers.h>
#include <hipshift/warp/control.h>

#ifdef __HIP__
namespace hipshift::ptx {

HIPSHIFT_PTX_FUNCTION void stopKernel() { __builtin_trap(); }

// HIP never starts a kernel before the one that it depends on has ended.
HIPSHIFT_PTX_FUNCTION void orderGrids() {}

HIPSHIFT_PTX_FUNCTION void barSync() { __syncthreads(); }

HIPSHIFT_PTX_FUNCTION uint32_t barPopc(In<bool> predicate) { return __syncthreads_count(predicate.value); }

template <Modifier kOperation>
HIPSHIFT_PTX_FUNCTION bool barVote(In<bool> predicate) {
  return (kOperation == kAnd ? __syncthreads_and(predicate.value) : __syncthreads_or(predicate.value)) != 0;
}

HIPSHIFT_PTX_FUNCTION void sleepFor(In<uint32_t> nanoseconds) { __nanosleep(nanoseconds.value); }

}  // namespace hipshift::ptx
#endif
