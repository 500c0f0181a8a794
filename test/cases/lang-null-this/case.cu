// Member functions are called through a null pointer to an optional object, and never touch its fields.
#include <climits>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>
#include <cuda_runtime.h>

struct Stats {
  int hits;
  __device__ int count() const { return this ? hits : -1; }
  __device__ int bucket(int x) const { return x & 7; }
  __device__ void record() { if (this != nullptr) ++hits; }
};
struct Node {
  int height; Node* left; Node* right;
  __device__ int depth() const { return this == nullptr ? 0 : height; }
};
struct Scale { int k; __device__ int operator()(int x, bool on) const { return on ? x * k : x; } };

__global__ void tests_this(int* out, const int* in, Stats* s) { out[0] = s->count(); }

__global__ void stateless_call_then_test(int* out, const int* in, Stats* s) { out[0] = s->bucket(in[0]); out[1] = s ? s->hits : -1; }

__global__ void guarded_update(int* out, const int* in, Stats* s) { s->record(); out[0] = in[1]; }

__global__ void empty_tree(int* out, const int* in, Node* n) { out[0] = n->depth() + 1; }

__global__ void optional_functor(int* out, const int* in, Scale* f) { out[0] = (*f)(in[2], f != nullptr); }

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
  tests_this<<<1, 1>>>(out, in, nullptr);
  show("tests_this", out, 1);
  stateless_call_then_test<<<1, 1>>>(out, in, nullptr);
  show("stateless_call_then_test", out, 2);
  guarded_update<<<1, 1>>>(out, in, nullptr);
  show("guarded_update", out, 1);
  empty_tree<<<1, 1>>>(out, in, nullptr);
  show("empty_tree", out, 1);
  optional_functor<<<1, 1>>>(out, in, nullptr);
  show("optional_functor", out, 1);
  cudaFree(in);
  cudaFree(out);
  return 0;
}
