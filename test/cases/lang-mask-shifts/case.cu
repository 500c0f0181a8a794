// Masks made by shifts whose count reaches the width.
#include <cstdint>
#include <cstdio>

#define FULL_MASK 0xffffffffu
constexpr uint64_t kAllBits = ~0ull;
constexpr int kForms = 8, kCounts = 6;

__device__ unsigned lowBits(int count) { return (1u << count) - 1; }

__global__ void masks(const int* counts, unsigned long long* out) {
  const int n = counts[threadIdx.x];
  out += threadIdx.x * kForms;
  out[0] = lowBits(n);
  out[1] = FULL_MASK >> (32 - n);
  out[2] = ~(0xffffffff << n);
  out[3] = ~0u >> n;
  out[4] = (static_cast<uint64_t>(1) << (2 * n)) - 1;
  out[5] = kAllBits >> (64 - 2 * n);
  out[6] = static_cast<unsigned>(~(-1 << n));
  out[7] = __popc(__ballot_sync((1u << blockDim.x) - 1, n > 1) & UINT32_MAX >> (32 - n));
}

int main() {
  int* counts;
  unsigned long long* out;
  cudaMallocManaged(&counts, kCounts * sizeof *counts);
  cudaMallocManaged(&out, kCounts * kForms * sizeof *out);
  const int values[kCounts] = {0, 1, 5, 16, 31, 32};
  for (int i = 0; i < kCounts; ++i) counts[i] = values[i];
  masks<<<1, kCounts>>>(counts, out);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  for (int i = 0; i < kCounts * kForms; ++i) printf("%llx%c", out[i], i % kForms == kForms - 1 ? '\n' : ' ');
}
