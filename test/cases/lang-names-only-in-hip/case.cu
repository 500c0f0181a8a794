// The program's own functions have names that HIP takes too, and the runtime's names stand where nothing is called.
#include <cuda_runtime.h>

#include <cstdio>
#include <initializer_list>

template <class T>
__host__ __device__ T powi(T base, int exponent) {
  T product = 1;
  while (exponent-- > 0) product *= base;
  return product;
}

__device__ float powif(float base, int exponent) { return base + exponent; }
__device__ float unsafeAtomicAdd(float* sum, float term) { return *sum += 2 * term; }
__device__ void atomicAddNoRet(float* sum, float term) { atomicAdd(sum, 3 * term); }

template <class T>
__device__ T cubeAndInverse(T base) { return powi(base, 3) + powi(base, -1); }

__global__ void compute(float* out) {
  out[0] = cubeAndInverse(2.0) + cubeAndInverse(3);
  out[1] = powif(2, 5);
  out[2] = out[3] = 0;
  unsafeAtomicAdd(out + 2, 4);
  atomicAddNoRet(out + 3, 4);
}

#define ALLOCATE(...) cudaMallocHost(__VA_ARGS__)

int main() {
  cudaError_t (*const allocators[])(void**, size_t) = {cudaMallocHost, &cudaMallocHost};
  float* out;
  for (auto allocate : allocators) printf("%d\n", allocate((void**)&out, 16));
  printf("%d\n", ALLOCATE(&out, 16));
  compute<<<1, 1>>>(out);
  cudaDeviceSynchronize();
  printf("%g %g %g %g\n", out[0], out[1], out[2], out[3]);

  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
  for (auto field : {&cudaDeviceProp::warpSize, &cudaDeviceProp::maxThreadsPerBlock}) printf("%d\n", properties.*field);
}
