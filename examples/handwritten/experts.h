// A mixture-of-experts layer: each group of rows is multiplied by the weights of its own expert.
#pragma once

#include <cuda_runtime.h>

#include <vector>

// c[m, n] = a[m, k] * b[k, n], row-major, in device memory.
struct Gemm {
  int m, n, k;
  const float* a;
  const float* b;
  float* c;
};

// Queues all the products. Throws std::runtime_error if it cannot.
void groupedGemm(const std::vector<Gemm>& products, cudaStream_t stream);

// output = silu(input * weights[expert]), for rows sorted by expert. rowCounts has an entry for each expert.
void runExperts(const float* input, const float* weights, float* output, const std::vector<int>& rowCounts, int inWidth,
                int outWidth, cudaStream_t stream);

// Asks that the stream's kernels keep these bytes in the L2 cache. For NVIDIA GPUs only.
cudaError_t keepInL2(void* bytes, size_t size, cudaStream_t stream);
