// An optional pointer is offset, or has a member's address taken, before it is tested.
#include <climits>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>
#include <cuda_runtime.h>

struct Params { int count; int scale[3]; };
template <class T> struct View {
  T* p;
  __device__ T& operator[](int i) const { return p[i]; }
};
template <class T> __device__ T* address(T& r) { return &r; }

__global__ void offset_then_test_base(int* out, const int* in, int* bias, int r) { int* row = bias + r * 4 + 1; out[0] = bias ? *row : -1; }

__global__ void offset_and_back(int* out, const int* in, int* bias, int r) { bias += r; out[0] = in[r]; bias -= r; out[1] = bias ? *bias : -1; }

__global__ void member_address(int* out, const int* in, Params* p) { const int* s = p->scale; out[0] = p ? s[1] : -1; }

__global__ void element_address(int* out, const int* in, int* bias, int r) { View<int> v{bias}; int* first = address(v[r]); out[0] = first ? *first : -1; }

__global__ void sizing_pass(int* out, const int* in, char* base, size_t bytes) {
  char* cursor = base;
  cursor += bytes; cursor += 64;
  out[0] = (int)(cursor - base);
  out[1] = base ? *base : -1;
}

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
  offset_then_test_base<<<1, 1>>>(out, in, nullptr, 2);
  show("offset_then_test_base", out, 1);
  offset_and_back<<<1, 1>>>(out, in, nullptr, 2);
  show("offset_and_back", out, 2);
  member_address<<<1, 1>>>(out, in, nullptr);
  show("member_address", out, 1);
  element_address<<<1, 1>>>(out, in, nullptr, 0);
  show("element_address", out, 1);
  sizing_pass<<<1, 1>>>(out, in, nullptr, 128);
  show("sizing_pass", out, 2);
  cudaFree(in);
  cudaFree(out);
  return 0;
}
