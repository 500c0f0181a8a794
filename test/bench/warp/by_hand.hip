// The kernels of translated.cu as one would write them for HIP, reducing the same runs of 32 lanes.
#include <hip/hip_runtime.h>

extern "C" __global__ void sumDown(float* values) {
  float sum = values[threadIdx.x];
#pragma unroll
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down(sum, step, 32);
  values[threadIdx.x] = sum;
}

extern "C" __global__ void sumAcross(double* values) {
  double sum = values[threadIdx.x];
#pragma unroll
  for (int step = 16; step > 0; step /= 2) sum += __shfl_xor(sum, step, 32);
  values[threadIdx.x] = sum;
}

extern "C" __global__ void scanUp(int* values) {
  int sum = values[threadIdx.x];
#pragma unroll
  for (unsigned step = 1; step < 32; step *= 2) {
    const int below = __shfl_up(sum, step, 32);
    if (threadIdx.x % 32 >= step) sum += below;
  }
  values[threadIdx.x] = sum;
}

extern "C" __global__ void noWarpFunction(float scale, const float* input, float* output, unsigned count) {
  const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) output[index] += scale * input[index];
}
