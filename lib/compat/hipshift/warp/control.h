// Sleeping, stopping and voting in a block.
#pragma once

#if defined(__cplusplus) && defined(__HIP__)
#include <hipshift/language/overload.h>

// CUDA promises between none and twice the time, and at most 1 ms. A unit of s_sleep is 64 cycles, taken here as 32 ns.
HIPSHIFT_SUPPLY HIPSHIFT_DEVICE void __nanosleep(unsigned nanoseconds) {
  unsigned left = nanoseconds < 1000000U ? nanoseconds : 1000000U;
  for (; left >= 2048U; left -= 2048U) __builtin_amdgcn_s_sleep(64);
  for (; left >= 256U; left -= 256U) __builtin_amdgcn_s_sleep(8);
  __builtin_amdgcn_s_sleep(1);
}

HIPSHIFT_SUPPLY [[noreturn]] HIPSHIFT_DEVICE void __trap() { __builtin_trap(); }
HIPSHIFT_SUPPLY HIPSHIFT_DEVICE void __brkpt() { __builtin_debugtrap(); }

HIPSHIFT_SUPPLY HIPSHIFT_DEVICE int syncthreads_count(bool predicate) { return __syncthreads_count(predicate); }
HIPSHIFT_SUPPLY HIPSHIFT_DEVICE bool syncthreads_and(bool predicate) { return __syncthreads_and(predicate) != 0; }
HIPSHIFT_SUPPLY HIPSHIFT_DEVICE bool syncthreads_or(bool predicate) { return __syncthreads_or(predicate) != 0; }

#endif  // __cplusplus && __HIP__
