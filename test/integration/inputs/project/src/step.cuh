#pragma once
#include "deep/scale.cuh"

__device__ inline int warpSum(int value) {
  for (int offset = 16; offset > 0; offset /= 2) value += __shfl_xor_sync(0xffffffffu, value, offset);
  return value * kScale;
}
