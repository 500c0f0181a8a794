// A type deduced from blockDim is dim3.
#include <cuda_runtime.h>
#include <cstdio>
template <class T>
__device__ int f(T) {
  return sizeof(T);
}
__device__ dim3 same(dim3 d) { return d; }
__global__ void k(int* o) {
  auto b = blockDim;
  o[0] = f(blockDim);
  o[1] = sizeof(b);
  o[2] = same(b).x;
}
int main() {
  int* o;
  cudaMallocManaged(&o, 12);
  k<<<1, 1>>>(o);
  cudaDeviceSynchronize();
  printf("%d %d %d\n", o[0], o[1], o[2]);
}
