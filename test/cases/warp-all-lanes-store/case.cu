// Every lane stores what a reduction by __shfl_down_sync left it. Only the first has the result, and its store stays.
#include <cstdio>

template <int kWidth>
__global__ void rowSums(const float* in, float* out) {
  const int row = blockIdx.x * blockDim.y + threadIdx.y;
  if (row < 7) {
    float sum = in[row * kWidth + threadIdx.x];
    for (int step = kWidth / 2; step > 0; step /= 2) sum += __shfl_down_sync(__activemask(), sum, step, kWidth);
    out[row] = sum;
  }
}

__device__ float warpMax(float value) {
  for (int step = 16; step > 0; step /= 2) {
    const float other = __shfl_down_sync(~0u, value, step);
    value = fmaxf(value, other);
  }
  return value;
}

__device__ void addUp(float& value) {
  for (int step = 16; step > 0; step /= 2) value += __shfl_down_sync(~0u, value, step);
}

__global__ void throughHelpers(const float* in, float* out, int mode) {
  __shared__ float partial[4];
  const int warp = threadIdx.x / 32;
  partial[warp] = warpMax(-in[threadIdx.x]);
  float total = in[threadIdx.x];
  addUp(total);
  __syncthreads();
  if (mode == 1) out[warp] += total / 2;
  if (threadIdx.x < 4) out[4 + threadIdx.x] = partial[threadIdx.x];
}

int main() {
  float *in, *out;
  cudaMallocManaged(&in, 256 * sizeof(float));
  cudaMallocManaged(&out, 8 * sizeof(float));
  for (int i = 0; i < 256; ++i) in[i] = i;
  const auto show = [&] {
    cudaDeviceSynchronize();
    for (int i = 0; i < 8; ++i) printf("%g%c", out[i], i < 7 ? ' ' : '\n'), out[i] = 1;
  };
  out[7] = 0;
  rowSums<32><<<2, dim3(32, 4)>>>(in, out);
  show();
  rowSums<8><<<1, dim3(8, 8)>>>(in, out);
  show();
  throughHelpers<<<1, 128>>>(in, out, 1);
  show();
}
