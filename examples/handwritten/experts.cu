// Translated as it is, but for one region.
#include <stdexcept>
#include <string>

#include "experts.h"

namespace {

constexpr unsigned kBlockSize = 256;

__global__ void silu(float* values, size_t count) {
  const size_t index = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (index < count) values[index] /= 1.0f + __expf(-values[index]);
}

// hipshift: off
#ifdef __HIP__
constexpr char kAdvice[] = "; AMD_LOG_LEVEL=1 shows more";
#else
constexpr char kAdvice[] = "; compute-sanitizer shows more";
#endif
// hipshift: on

}  // namespace

void runExperts(const float* input, const float* weights, float* output, const std::vector<int>& rowCounts, int inWidth,
                int outWidth, cudaStream_t stream) {
  std::vector<Gemm> products;
  size_t rows = 0;
  for (const int count : rowCounts) {
    if (count > 0) {
      products.push_back({count, outWidth, inWidth, input + rows * inWidth, weights, output + rows * outWidth});
    }
    weights += static_cast<size_t>(inWidth) * outWidth;
    rows += count;
  }
  if (rows == 0) return;
  groupedGemm(products, stream);

  const size_t count = rows * outWidth;
  silu<<<(count + kBlockSize - 1) / kBlockSize, kBlockSize, 0, stream>>>(output, count);
  if (const cudaError_t error = cudaGetLastError(); error != cudaSuccess) {
    throw std::runtime_error(std::string(cudaGetErrorString(error)) + kAdvice);
  }
}
