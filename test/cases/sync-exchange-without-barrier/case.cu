// Lanes of one warp pass values through shared memory, with neither volatile nor __syncwarp.
#include <cstdio>

__global__ void butterfly(int* out) {
  __shared__ int values[64];
  const int own = threadIdx.x;
  int sum = own * own + 1;
  for (int partner = 1; partner < 32; partner *= 2) {
    values[own] = sum;
    sum += values[own ^ partner];
  }
  out[own] = sum;
}

#define PUBLISH(place, value) place = value
template <class T>
__device__ T fromNeighbour(T* row, int lane, T value) {
  PUBLISH(row[lane], value);
  return row[lane ^ 1];
}

__global__ void neighbours(int* out) {
  extern __shared__ int rows[];
  int* row = rows + threadIdx.x / 32 * 32;
  out[threadIdx.x] = fromNeighbour<int>(row, threadIdx.x % 32, 7 * threadIdx.x);
}

int main() {
  int* out;
  cudaMallocManaged(&out, 128 * sizeof(int));
  butterfly<<<1, 64>>>(out);
  neighbours<<<1, 64, 64 * sizeof(int)>>>(out + 64);
  cudaDeviceSynchronize();
  for (int i = 0; i < 128; i += 9) std::printf("%d ", out[i]);
  std::printf("\n");
}
