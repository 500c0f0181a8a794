// The fast intrinsics keep subnormal numbers, and __powf is exp2f(y * __log2f(x)) at every edge.
#include <cmath>
#include <cstdio>

constexpr int kResults = 9;

__global__ void evaluate(const float* values, float* results) {
  const float x = values[threadIdx.x];
  const float all[kResults] = {__expf(x),      __exp10f(x),    __log2f(x),
                               __logf(x),      __powf(x, 2.f), __powf(x, 0.f),
                               __powf(1.f, x), powf(x, 2.f),   fmaxf(0.f, __powf(x, 8.f))};
  for (int index = 0; index < kResults; ++index) results[threadIdx.x * kResults + index] = all[index];
}

int main() {
  const float edges[] = {0.f, -0.f, 1e-40f, -1e-40f, 1e-20f, 0.5f, 3, -1, -3, -40, -90, 200, INFINITY, -INFINITY, NAN};
  constexpr int kCount = sizeof edges / sizeof *edges;
  float *values, *results;
  cudaMallocManaged(&values, sizeof edges);
  cudaMallocManaged(&results, sizeof edges * kResults);
  cudaMemcpy(values, edges, sizeof edges, cudaMemcpyDefault);
  evaluate<<<1, kCount>>>(values, results);
  cudaDeviceSynchronize();
  for (int row = 0; row < kCount; ++row) {
    printf("%g:", edges[row]);
    for (int index = 0; index < kResults; ++index) {
      const float result = results[row * kResults + index];
      printf(" %.3g", std::isnan(result) ? NAN : result);
    }
    puts("");
  }
}
