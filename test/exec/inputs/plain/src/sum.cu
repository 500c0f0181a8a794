#include "sum.h"

__device__ int scaled(int value);

static __constant__ int first;

__global__ void addUp(float4* out) {
  int total = scaled(first + threadIdx.x - 5);
  for (int step = warpSize / 2; step > 0; step /= 2) total += __shfl_down_sync(~0u, total, step);
#ifdef __CUDA_ARCH__
  if (threadIdx.x == 0) *out = {float(total), __CUDA_ARCH__};
#endif
}

cudaError_t sum(float4* out, cudaStream_t stream) {
  const int five = 5;
  cudaMemcpyToSymbol(first, &five, sizeof five);
  addUp<<<1, 64, 0, stream>>>(out);
  return cudaStreamSynchronize(stream);
}
