#include "sums.cuh"

__device__ int warpSum(int value) {
  for (int offset = 16; offset > 0; offset /= 2) value += __shfl_down_sync(~0U, value, offset);
  return value;
}

__device__ void publish(int* out, int value) { *out = value; }
