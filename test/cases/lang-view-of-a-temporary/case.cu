// A view or expression object keeps a reference to a temporary from the previous statement.
#include <climits>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>
#include <cuda_runtime.h>

struct Vec { int v[4]; };
__device__ inline Vec load(const int* p) { return {{p[0], p[1], p[2], p[3]}}; }
struct Span { const int* p; __device__ Span(const Vec& a) : p(a.v) {} };
template <class A, class B> struct Sum { const A& a; const B& b; __device__ int operator[](int i) const { return a.v[i] + b.v[i]; } };
__device__ inline Sum<Vec, Vec> operator+(const Vec& a, const Vec& b) { return {a, b}; }
template <class T> __device__ const T& larger(const T& a, const T& b) { return a < b ? b : a; }
struct Holder { Vec d; __device__ const Vec& data() const { return d; } };

__global__ void span_of_temporary(int* out, const int* in, int i) { Span s = load(in); out[0] = s.p[i]; }

__global__ void expression_in_auto(int* out, const int* in, int i) { auto e = load(in) + load(in + 4); out[0] = e[i]; }

__global__ void reference_from_max(int* out, const int* in) { const int& m = larger(in[0] + 1, in[1] * 2); out[0] = m; }

__global__ void range_for(int* out, const int* in) { int s = 0; for (int x : Holder{load(in)}.data().v) s += x; out[0] = s; }

__global__ void pointer_to_member_array(int* out, const int* in, int i) { const int* p = Holder{load(in + 2)}.data().v; out[0] = p[i]; }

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
  span_of_temporary<<<1, 1>>>(out, in, 2);
  show("span_of_temporary", out, 1);
  expression_in_auto<<<1, 1>>>(out, in, 1);
  show("expression_in_auto", out, 1);
  reference_from_max<<<1, 1>>>(out, in);
  show("reference_from_max", out, 1);
  range_for<<<1, 1>>>(out, in);
  show("range_for", out, 1);
  pointer_to_member_array<<<1, 1>>>(out, in, 3);
  show("pointer_to_member_array", out, 1);
  cudaFree(in);
  cudaFree(out);
  return 0;
}
