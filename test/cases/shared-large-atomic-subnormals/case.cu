// Shared memory keeps an atomic sum's subnormal terms, also where there is more of it than an AMD GPU has.
#include <cstdio>

constexpr int kBytes = 96 * 1024, kLast = kBytes / sizeof(float) - 1;

__global__ void add(float* global, float term) {
  extern __shared__ float sums[];
  if (threadIdx.x == 0) sums[kLast] = *global = 0;
  __syncthreads();
  atomicAdd(&sums[kLast], term);
  atomicAdd(global, term);
  __syncthreads();
  if (threadIdx.x == 0) printf("shared %x, global %x\n", __float_as_uint(sums[kLast]), __float_as_uint(*global));
}

int main() {
  float* global;
  cudaMalloc(&global, sizeof(float));
  cudaFuncSetAttribute(add, cudaFuncAttributeMaxDynamicSharedMemorySize, kBytes);
  add<<<1, 32, kBytes>>>(global, 1e-40f);
  return cudaDeviceSynchronize();
}
