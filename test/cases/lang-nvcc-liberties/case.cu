// Code that nvcc accepts and Clang, as written, rejects or compiles to something else.
#include <cstdio>

struct Counter {
  int count = 0;
  __host__ __device__ int twice() const { return 2 * count; }
  __device__ void add(int amount);
};
void Counter::add(int amount) { count += amount; }

template <class T> __device__ T offset(T value) { return value + 1; }
template <> float offset<float>(float value) { return value + 0.5f; }

__device__ int store(int* place, int value) { *place = value; }
__device__ unsigned sum(struct uint3 index) { return index.x + 10 * index.y; }

// A complex number's sum with a real one, and names that HIP's headers use for macros.
__host__ __device__ float2 operator+(float2 z, float real) { return make_float2(z.x + real, z.y); }
enum { MASK1 = 3, MASK2 = 4 };

__global__ void __launch_bounds__(64, 2) liberties(int* out) {
  __shared__ Counter counters[6];
  __shared__ alignas(16) int scratch[6];
  const int thread = threadIdx.y * 3 + threadIdx.x;
#pragma unroll
  counters[thread].count = thread;
  counters[thread].add(MASK1 * MASK2);
  store(&scratch[thread], sum(threadIdx));
  __syncthreads();
  const float2 z = make_float2(1.f, 2.f) + thread;
  out[thread] = 1000 * counters[5 - thread].twice() + 10 * scratch[5 - thread] + int(2 * offset(z.x * z.y));
}

int main() {
  int *device, host[6];
  cudaMalloc(&device, sizeof host);
  liberties<<<1, {3, 2}>>>(device);
  cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
  for (int value : host) printf("%d ", value);
  printf("\n%d %g %zu\n", int(isnan(0.f)), abs(-1.5f), sizeof sqrt(2.f));
}
