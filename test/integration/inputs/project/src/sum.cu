#include <shapes/api.h>

#include "step.cuh"

#if defined(UNWANTED) || __cplusplus < 202002L
#error "a setting of the target was not carried over"
#endif
#if defined(__CUDA_ARCH__) && (__FINITE_MATH_ONLY__ || !defined(HIPSHIFT_FLAGS))
#error "device code has the host's flags, or lacks the translation's"
#endif

__global__ void add(int* total) {
  const int value = warpSum(1);
  if (threadIdx.x == 63) *total = value + OWN + FOR_CUDA + FROM_INTERFACE;
}

cudaError_t sum(int* total) {
  int* device = nullptr;
  cudaMalloc(&device, sizeof(int));
  add<<<1, 64>>>(device);
  return cudaMemcpy(total, device, sizeof(int), cudaMemcpyDeviceToHost);
}
