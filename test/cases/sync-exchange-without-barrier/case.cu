// Lanes of one warp pass values through memory, with neither volatile nor __syncwarp.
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

__global__ void throughGlobalMemory(int* values, int* out) {
  const int own = threadIdx.x;
  int sum = own * own + 1;
  for (int partner = 1; partner < 32; partner *= 2) {
    values[own] = sum;
    sum += values[own ^ partner];
  }
  out[own] = sum;
}

template <int kLevels>
__device__ int belowCalls(int* row, int value) {
  if constexpr (kLevels > 0) {
    return belowCalls<kLevels - 1>(row, value);
  } else {
    row[threadIdx.x] = value;
    return row[threadIdx.x ^ 2];
  }
}

__global__ void deepDown(int* out) {
  __shared__ int row[32];
  out[threadIdx.x] = belowCalls<7>(row, 3 * threadIdx.x);
}

int main() {
  int* out;
  cudaMallocManaged(&out, 256 * sizeof(int));
  butterfly<<<1, 64>>>(out);
  neighbours<<<1, 64, 64 * sizeof(int)>>>(out + 64);
  throughGlobalMemory<<<1, 32>>>(out + 192, out + 128);
  deepDown<<<1, 32>>>(out + 160);
  cudaDeviceSynchronize();
  for (int i = 0; i < 192; i += 9) std::printf("%d ", out[i]);
  std::printf("\n");
}
