// Hashes and generators rely on int multiplication wrapping round.
#include <climits>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>
#include <cuda_runtime.h>

struct Lcg { int s; __device__ int next() { s = s * 1103515245 + 12345; return (s >> 16) & 0x7fff; } };
__device__ inline int cell_hash(int x, int y) { return (x * 73856093) ^ (y * 19349663); }
template <int N> __device__ int string_hash(const char (&s)[N]) { int h = 7; for (int i = 0; i < N - 1; ++i) h = h * 31 + s[i]; return h; }
__device__ inline int noise(int n) { n = (n << 13) ^ n; return (n * (n * n * 15731 + 789221) + 1376312589) & 0x7fffffff; }

__global__ void constant_seed(int* out, const int* in) { Lcg g{42}; out[0] = g.next(); out[1] = g.next(); }

__global__ void spatial(int* out, const int* in, int x, int y) { int h = cell_hash(x, y) % 1021; out[0] = h < 0 ? h + 1021 : h; }

__global__ void literal_key(int* out, const int* in) { out[0] = string_hash("temperature"); }

__global__ void value_noise(int* out, const int* in, int n) { out[0] = noise(n); }

__global__ void thread_seed(int* out, const int* in) { int t = threadIdx.x + 3; int h = t * 1103515245 + 12345; out[0] = h & 0x7fffffff; out[1] = h < 0; }

__global__ void table_of_keys(int* out, const int* in, int salt) { int s = 0; for (int i = 0; i < 100; ++i) s ^= (i * 0x61c88647 + salt) >> 8; out[0] = s; }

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
  constant_seed<<<1, 1>>>(out, in);
  show("constant_seed", out, 2);
  spatial<<<1, 1>>>(out, in, 1234, 5678);
  show("spatial", out, 1);
  literal_key<<<1, 1>>>(out, in);
  show("literal_key", out, 1);
  value_noise<<<1, 1>>>(out, in, 98765);
  show("value_noise", out, 1);
  thread_seed<<<1, 1>>>(out, in);
  show("thread_seed", out, 2);
  table_of_keys<<<1, 1>>>(out, in, 9);
  show("table_of_keys", out, 1);
  cudaFree(in);
  cudaFree(out);
  return 0;
}
