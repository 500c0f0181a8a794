// Every lane stores what only the first has reduced: in a macro, in helpers, and with a conversion on the way.
#include <cstdio>
#include <cuda_runtime.h>

#define STORE(place, value) place = value

__device__ float reduce(float value) {
  for (int step = 16; step > 0; step /= 2) value += __shfl_down_sync(~0u, value, step);
  return value;
}
__device__ void put(float* to, float value) { *to = value; }
__device__ void reduceInto(float& to, float value) {
  for (int step = 16; step > 0; step /= 2) value += __shfl_down_sync(~0u, value, step);
  to = value;
}

__global__ void sums(float* out, int* whole, unsigned char* bytes) {
  const int warp = threadIdx.x / 32;
  const float sum = reduce(threadIdx.x * 0.25f);
  STORE(out[warp], sum);
  put(out + 2 + warp, sum * 2);
  reduceInto(out[4 + warp], threadIdx.x * 1.0f);
  whole[warp] = sum;
  bytes[warp] = sum;
  float own;
  put(&own, sum);
  if (threadIdx.x == 5) out[6] = own;
}

int main() {
  float* out;
  int* whole;
  unsigned char* bytes;
  cudaMallocManaged(&out, 7 * sizeof(float));
  cudaMallocManaged(&whole, 2 * sizeof(int));
  cudaMallocManaged(&bytes, 2);
  STORE(out[0], 1.f);
  sums<<<1, 64>>>(out, whole, bytes);
  cudaDeviceSynchronize();
  for (int i = 0; i < 7; ++i) printf("%g ", out[i]);
  printf("%d %d %d %d\n", whole[0], whole[1], bytes[0], bytes[1]);
}
