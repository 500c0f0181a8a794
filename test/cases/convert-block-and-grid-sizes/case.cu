// blockDim and gridDim as whole values: in overloads, conversions and structured bindings.
#include <cuda_runtime.h>
#include <cstdio>
struct Cfg {
  dim3 grid, block{4, 2};
};
template <class T>
__device__ unsigned vol(const T& d) {
  return d.x * d.y * d.z;
}
__device__ int which(uint3) { return 1; }
__device__ int which(dim3) { return 2; }
__global__ void k(unsigned* o, uint3 lim) {
  auto t = threadIdx;
  t.x += 1;
  dim3 b = blockIdx;
  const uint3& r = threadIdx;
  uint3 n = blockDim;
  auto [gx, gy, gz] = gridDim;
  if (b.x == 1 && r.x == 3 && r.y == 1) {
    o[0] = t.x;
    o[1] = vol(blockDim) + n.y;
    o[2] = which(threadIdx) * 10 + which(gridDim);
    o[3] = gx + gy + gz;
    o[4] = lim.y;
    o[5] = min(threadIdx.x, lim.x);
    o[6] = (lim.x > 1 ? threadIdx.x : blockIdx.y);
    o[7] = sizeof(threadIdx);
  }
}
int main() {
  unsigned* o;
  cudaMallocManaged(&o, 32);
  Cfg c;
  c.grid = make_uint3(2, 1, 1);
  uint3 u = c.block;
  constexpr dim3 z(3, 4);
  static_assert(z.z == 1, "");
  k<<<c.grid, u>>>(o, z);
  cudaDeviceSynchronize();
  for (int i = 0; i < 8; i++) printf("%u\n", o[i]);
}
