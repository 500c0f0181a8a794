// A port's macros stand in for the shuffles of all kernels, though only one kernel was written for whole waves.
#include <cstdio>
#include "port.cuh"
__global__ void ported(int* out) {
  int sum = 1;
  for (int step = LANES / 2; step > 0; step /= 2) sum += __shfl_down_sync(~0u, sum, step);
  if (threadIdx.x % LANES == 0) atomicAdd(out, sum);
}
template <class T>
__global__ void forgotten(int* out) {
  const int warpSize = 32;
  const unsigned odd = __ballot_sync(~0u, threadIdx.x % 3 == 0);
  const T total = __shfl_sync(~0u, warpTotal<T>(threadIdx.x), 0);
  if (threadIdx.x % warpSize == 7) out[threadIdx.x / warpSize] = total + __popc(odd);
}
int main() {
  int *device, host[3] = {};
  cudaMalloc(&device, sizeof host);
  cudaMemset(device, 0, sizeof host);
  ported<<<1, 128>>>(device);
  forgotten<float><<<1, 64>>>(device + 1);
  cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
  printf("%d %d %d\n", host[0], host[1], host[2]);
}
