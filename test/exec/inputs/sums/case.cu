// All lanes store a sum that only the first has, and the reduction or the store is in another unit.
#include <cstdio>

#include "sums.cuh"

__global__ void sums(int* out) {
  const int warp = threadIdx.x / 32;
  const int sum = warpSum(threadIdx.x);
  out[warp] = sum;
  publish(out + 2 + warp, sum);
}

int main() {
  int* out;
  cudaMallocManaged(&out, 4 * sizeof(int));
  sums<<<1, 64>>>(out);
  cudaDeviceSynchronize();
  std::printf("%d %d %d %d\n", out[0], out[1], out[2], out[3]);
}
