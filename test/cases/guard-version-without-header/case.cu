// Only <cuda.h> defines CUDA_VERSION.
#include <cstdio>
#include <cuda_runtime.h>

__global__ void choose(unsigned* out, int count) {
#if CUDA_VERSION >= 9000
  *out = 1;
#else
  *out = 5u << count;
#endif
}

int main() {
  unsigned* out;
  cudaMallocManaged(&out, sizeof(unsigned));
  choose<<<1, 1>>>(out, 33);
  cudaDeviceSynchronize();
  printf("%u %d\n", *out, CUDART_VERSION >= 9000);
}
