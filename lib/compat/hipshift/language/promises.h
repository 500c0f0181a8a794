// What a kernel's first statement tells the functions that are inlined into it. It is known only to the optimiser.
#pragma once

#ifdef __HIP__
#include <hip/hip_runtime.h>
#include <stdint.h>

namespace hipshift {

// No kernel has these sizes of static shared memory, but the optimiser knows that only where it was promised.
enum Promise : uint32_t { kSharedFits = 65533, kSharedSpills = 65531, kIsInKernel = 65529 };

__device__ __forceinline__ void promise(Promise what) {
  const bool holds = __builtin_amdgcn_groupstaticsize() != what;
  __builtin_assume(holds);
}

__device__ __forceinline__ bool wasPromised(Promise what) {
  const bool holds = __builtin_amdgcn_groupstaticsize() != what;
  return __builtin_constant_p(holds);
}

}  // namespace hipshift

// A function, so that the body of a kernel with a twin can hide it. The loop keeps the promise from the optimiser until
// it has unrolled the kernel's own.
__device__ __forceinline__ void hipshiftKernelStarts() {
  uint32_t what = hipshift::kIsInKernel;
  for (int round = 0; round < 2; ++round) what = ~what;
  hipshift::promise(static_cast<hipshift::Promise>(what));
}
#endif
