// A length is rejected by testing whether pointer plus length wrapped round.
#include <climits>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>
#include <cuda_runtime.h>

struct Reader {
  const char* cur; const char* end;
  __device__ bool has(size_t n) const { return cur + n >= cur && cur + n <= end; }
};
template <class T> __device__ bool wraps(const T* p, size_t n) { return p + n < p; }
__device__ inline const char* clamp_end(const char* p, size_t n, const char* end) { const char* e = p + n; return e < p || e > end ? end : e; }

__global__ void reader_bounds(int* out, const int* in, size_t n) { Reader r{(const char*)in, (const char*)(in + 8)}; out[0] = r.has(n); out[1] = r.has(8); }

__global__ void typed_guard(int* out, const int* in, size_t n) { out[0] = wraps(in, n); }

__global__ void npos_means_rest(int* out, const int* in, size_t n, size_t size) { const char* p = (const char*)in; out[0] = (int)(clamp_end(p, n, p + size) - p); }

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
  reader_bounds<<<1, 1>>>(out, in, size_t(-4));
  show("reader_bounds", out, 2);
  typed_guard<<<1, 1>>>(out, in, size_t(-2));
  show("typed_guard", out, 1);
  npos_means_rest<<<1, 1>>>(out, in, size_t(-1), 32);
  show("npos_means_rest", out, 1);
  cudaFree(in);
  cudaFree(out);
  return 0;
}
