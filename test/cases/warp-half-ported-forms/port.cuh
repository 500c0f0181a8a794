#pragma once
#ifdef USE_ROCM
#define LANES warpSize
#define __shfl_down_sync(mask, value, step) __shfl_down(value, step)
#else
#define LANES 32
#endif

template <class T>
__device__ T warpTotal(T value) {
  for (int step = warpSize / 2; step > 0; step /= 2) value += __shfl_down_sync(~0u, value, step);
  return value;
}
