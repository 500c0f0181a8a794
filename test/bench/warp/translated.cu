// Each kernel has a twin of the same name in by_hand.hip.

extern "C" __global__ void sumDown(float* values) {
  float sum = values[threadIdx.x];
#pragma unroll
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(0xffffffff, sum, step);
  values[threadIdx.x] = sum;
}

extern "C" __global__ void sumAcross(double* values) {
  double sum = values[threadIdx.x];
#pragma unroll
  for (int step = warpSize / 2; step > 0; step /= 2) sum += __shfl_xor_sync(0xffffffff, sum, step);
  values[threadIdx.x] = sum;
}

extern "C" __global__ void scanUp(int* values) {
  int sum = values[threadIdx.x];
#pragma unroll
  for (unsigned step = 1; step < 32; step *= 2) {
    const int below = __shfl_up_sync(0xffffffff, sum, step);
    if (threadIdx.x % 32 >= step) sum += below;
  }
  values[threadIdx.x] = sum;
}

// It shares a file with the others, and so sees the compat headers.
extern "C" __global__ void noWarpFunction(float scale, const float* input, float* output, unsigned count) {
  const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) output[index] += scale * input[index];
}
