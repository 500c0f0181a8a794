// output = input / sqrt(mean(input^2) + epsilon) * weight, for each row, and its gradients.
// T is double, float, __half or __nv_bfloat16. The functions only launch: ask cudaGetLastError() afterwards.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include <cstdint>
#include <type_traits>

namespace nibbles {

// The type that sums of T are kept in.
template <class T>
using Wide = std::conditional_t<std::is_same_v<T, double>, double, float>;

template <class T>
struct RmsNorm {
  // Also writes each row's 1 / sqrt(...), which backward() needs.
  void forward(double epsilon, T* output, cudaStream_t stream) const;

  // Uses no atomics, so the gradients are the same in every run.
  void backward(const T* outputGradient, T* inputGradient, T* weightGradient, cudaStream_t stream) const;

  int64_t rows;
  int64_t columns;      // at least 1
  const T* input;       // rows x columns
  const T* weight;      // columns
  Wide<T>* inverseRms;  // rows
};

}  // namespace nibbles
