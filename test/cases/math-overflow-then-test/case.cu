// A signed result is tested for wrap-round after the operation.
#include <climits>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>
#include <cuda_runtime.h>

__device__ inline int saturating_add(int a, int b) { int s = a + b; return a > 0 && b > 0 && s < 0 ? INT_MAX : s; }
__device__ inline int add_cost(int a, int b) { if (a <= 0 || b <= 0) return 0; return a + b < 0 ? INT_MAX : a + b; }

__global__ void saturate(int* out, const int* in, int a, int b) { out[0] = saturating_add(a, b); }

__global__ void path_cost(int* out, const int* in, int a, int b) { out[0] = add_cost(a, b); }

__global__ void unreachable_vertex(int* out, const int* in, int dist, int w) { int d = dist + w; out[0] = dist == INT_MAX ? -1 : d; }

__global__ void total_size(int* out, const int* in, int a, int b) { if (a > 0 && b > 0) { int total = a + b; out[0] = total < 0 ? -1 : 1; } }

__global__ void long_cost(int* out, const int* in, long long a, long long b) { if (a < 1 || b < 1) return; long long s = a + b; out[0] = (int)((s < 0 ? 0x7fffffffffffffffLL : s) >> 32); }

static void show(const char* label, int* out, int n) {
  int h[8] = {};
  cudaError_t e = cudaMemcpy(h, out, sizeof h, cudaMemcpyDeviceToHost);
  printf("%s:", label);
  if (e != cudaSuccess) printf(" failed");
  else for (int i = 0; i < n; ++i) printf(" %d", h[i]);
  printf("\n");
  fflush(stdout);
  cudaMemset(out, 0, sizeof h);
}

int main() {
  const int values[8] = {3, 5, 7, 11, 13, 17, 19, 23};
  int *in, *out;
  cudaMalloc(&in, sizeof values);
  cudaMalloc(&out, sizeof values);
  cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice);
  cudaMemset(out, 0, sizeof values);
  saturate<<<1, 1>>>(out, in, 2000000000, 1500000000);
  show("saturate", out, 1);
  total_size<<<1, 1>>>(out, in, 2000000000, 1500000000);
  show("total_size", out, 1);
  long_cost<<<1, 1>>>(out, in, LLONG_MAX - 5, 100);
  show("long_cost", out, 1);
  path_cost<<<1, 1>>>(out, in, 2000000000, 1500000000);
  show("path_cost", out, 1);
  unreachable_vertex<<<1, 1>>>(out, in, INT_MAX, 5);
  show("unreachable_vertex", out, 1);
  cudaFree(in);
  cudaFree(out);
  return 0;
}
