// A pointer is cast to a wide type and bound to a reference before its alignment is tested.
#include <climits>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>
#include <cuda_runtime.h>

struct alignas(16) Quad {
  int v[4];
  __device__ bool aligned() const { return (size_t)this % 16 == 0; }
};
template <class T> __device__ bool is_aligned(const T& r) { return (size_t)&r % sizeof(T) == 0; }
template <class T> __device__ int misalignment(const T& r) { return (int)((size_t)&r & (alignof(T) - 1)); }

__global__ void reference_parameter(int* out, const int* in) { out[0] = is_aligned(*(const Quad*)(in + 1)); }

__global__ void member_function(int* out, const int* in) { out[0] = ((const Quad*)(in + 1))->aligned(); }

__global__ void peel_count(int* out, const int* in) { out[0] = (16 - misalignment(*(const Quad*)(in + 3))) % 16 / 4; }

__global__ void plain_pointer(int* out, const int* in) { const Quad* q = (const Quad*)(in + 2); out[0] = (int)((size_t)q & 15); }

__global__ void byte_stream(int* out, const int* in, int at) { out[0] = misalignment(*(const int*)((const char*)in + at)); }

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
  reference_parameter<<<1, 1>>>(out, in);
  show("reference_parameter", out, 1);
  member_function<<<1, 1>>>(out, in);
  show("member_function", out, 1);
  peel_count<<<1, 1>>>(out, in);
  show("peel_count", out, 1);
  plain_pointer<<<1, 1>>>(out, in);
  show("plain_pointer", out, 1);
  byte_stream<<<1, 1>>>(out, in, 3);
  show("byte_stream", out, 1);
  cudaFree(in);
  cudaFree(out);
  return 0;
}
