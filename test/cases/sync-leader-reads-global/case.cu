// The lanes of one warp fill global memory, and then one of them reads all of it, with no barrier between.
#include <cstdio>

__device__ void fill(int* values, int count, int step) {
  for (int index = threadIdx.x; index < count; index += blockDim.x) values[index] = step * index;
}

struct Total {
  __device__ Total(const int* values, int count) {
    for (int index = 0; index < count; ++index) sum += values[index];
  }
  int sum = 0;
};

__global__ void inOneFunction(int* values, int* out) {
  for (int index = threadIdx.x; index < 32; index += blockDim.x) values[index] = 1;
  if (threadIdx.x == 0) {
    int sum = 0;
    for (int index = 0; index < 32; ++index) sum += values[index];
    *out = sum;
  }
}

__global__ void throughHelpers(int* values, int* out) {
  fill(values, 20, 3);
  const int lane = threadIdx.x % 32;
  if (!lane) *out = Total(values, 20).sum;
}

int main() {
  int* memory;
  cudaMallocManaged(&memory, 66 * sizeof(int));
  cudaMemset(memory, 0, 66 * sizeof(int));
  inOneFunction<<<1, 32>>>(memory, memory + 64);
  throughHelpers<<<1, 32>>>(memory + 32, memory + 65);
  cudaDeviceSynchronize();
  printf("%d %d\n", memory[64], memory[65]);
}
