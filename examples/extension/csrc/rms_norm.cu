#include "rms_norm.h"

#include <cub/block/block_reduce.cuh>

#include "warp.cuh"

namespace nibbles {
namespace {

// PyTorch's build switches the implicit conversions of the 16-bit floats off.
__device__ double widen(double value) { return value; }
__device__ float widen(float value) { return value; }
__device__ float widen(__half value) { return __half2float(value); }
__device__ float widen(__nv_bfloat16 value) { return __bfloat162float(value); }

__device__ void store(double& target, double value) { target = value; }
__device__ void store(float& target, float value) { target = value; }
__device__ void store(__half& target, float value) { target = __float2half(value); }
__device__ void store(__nv_bfloat16& target, float value) { target = __float2bfloat16(value); }

// Gives every thread the sum over its block. Once a kernel: a second call would reuse the storage too early.
template <class Value>
__device__ Value sumOverBlock(Value value) {
  using Reduce = cub::BlockReduce<Value, kThreadsPerBlock>;
  __shared__ typename Reduce::TempStorage storage;
  __shared__ Value total;
  const Value sum = Reduce(storage).Sum(value);
  if (threadIdx.x == 0) total = sum;
  __syncthreads();
  return total;
}

// A block for each row.
template <class T>
__global__ void __launch_bounds__(kThreadsPerBlock) forwardKernel(RmsNorm<T> norm, Wide<T> epsilon, T* output) {
  const int64_t start = blockIdx.x * norm.columns;
  Wide<T> squares = 0;
  for (int64_t i = threadIdx.x; i < norm.columns; i += kThreadsPerBlock) {
    const Wide<T> value = widen(norm.input[start + i]);
    squares += value * value;
  }
  const Wide<T> inverseRms = rsqrt(sumOverBlock(squares) / norm.columns + epsilon);
  if (threadIdx.x == 0) norm.inverseRms[blockIdx.x] = inverseRms;
  for (int64_t i = threadIdx.x; i < norm.columns; i += kThreadsPerBlock) {
    store(output[start + i], widen(norm.input[start + i]) * inverseRms * widen(norm.weight[i]));
  }
}

// A block for each row. With n the normalized input and g its gradient, the result is (g - n * mean(g * n)) / rms.
template <class T>
__global__ void __launch_bounds__(kThreadsPerBlock)
    inputGradientKernel(RmsNorm<T> norm, const T* outputGradient, T* inputGradient) {
  const int64_t start = blockIdx.x * norm.columns;
  const Wide<T> inverseRms = norm.inverseRms[blockIdx.x];
  const auto normalized = [&](int64_t i) { return widen(norm.input[start + i]) * inverseRms; };
  const auto gradient = [&](int64_t i) { return widen(outputGradient[start + i]) * widen(norm.weight[i]); };

  Wide<T> products = 0;
  for (int64_t i = threadIdx.x; i < norm.columns; i += kThreadsPerBlock) products += gradient(i) * normalized(i);
  const Wide<T> mean = sumOverBlock(products) / norm.columns;
  for (int64_t i = threadIdx.x; i < norm.columns; i += kThreadsPerBlock) {
    store(inputGradient[start + i], (gradient(i) - normalized(i) * mean) * inverseRms);
  }
}

// A block of 32 x 32 threads for each 32 columns. Warps read along rows, then trade sums so that each ends one column.
template <class T>
__global__ void __launch_bounds__(kWarpSize* kWarpSize)
    weightGradientKernel(RmsNorm<T> norm, const T* outputGradient, T* weightGradient) {
  __shared__ Wide<T> partialSums[kWarpSize][kWarpSize + 1];  // padded, so that a column spans all banks
  const int64_t firstColumn = int64_t{blockIdx.x} * kWarpSize;

  Wide<T> sum = 0;
  if (firstColumn + threadIdx.x < norm.columns) {
    for (int64_t row = threadIdx.y; row < norm.rows; row += kWarpSize) {
      const int64_t i = row * norm.columns + firstColumn + threadIdx.x;
      sum += widen(outputGradient[i]) * widen(norm.input[i]) * norm.inverseRms[row];
    }
  }
  partialSums[threadIdx.y][threadIdx.x] = sum;
  __syncthreads();

  sum = reduceLanes(partialSums[threadIdx.x][threadIdx.y], [](Wide<T> a, Wide<T> b) { return a + b; });
  if (threadIdx.x == 0 && firstColumn + threadIdx.y < norm.columns) {
    store(weightGradient[firstColumn + threadIdx.y], sum);
  }
}

}  // namespace

template <class T>
void RmsNorm<T>::forward(double epsilon, T* output, cudaStream_t stream) const {
  if (rows > 0) forwardKernel<T><<<rows, kThreadsPerBlock, 0, stream>>>(*this, epsilon, output);
}

template <class T>
void RmsNorm<T>::backward(const T* outputGradient, T* inputGradient, T* weightGradient, cudaStream_t stream) const {
  if (rows > 0) inputGradientKernel<<<rows, kThreadsPerBlock, 0, stream>>>(*this, outputGradient, inputGradient);
  weightGradientKernel<<<blocksFor(columns, kWarpSize), dim3(kWarpSize, kWarpSize), 0, stream>>>(*this, outputGradient,
                                                                                                 weightGradient);
}

template struct RmsNorm<double>;
template struct RmsNorm<float>;
template struct RmsNorm<__half>;
template struct RmsNorm<__nv_bfloat16>;

}  // namespace nibbles
