// Qualifiers, the aligned vectors of CUDA 13, the layout of the small types, and 16-bit atomics under contention.
#include <cstddef>
#include <cstdio>
#include <cuda_bf16.h>
#include <vector_functions.h>
#include <vector_types.h>

#if !defined(__CUDA_FP16_H__) || !defined(__CUDA_BF16_TYPES_EXIST__)
#error the include guards are lost
#endif

struct __align__(16) Aligned { char first; };
struct __builtin_align__(8) AlsoAligned { char first; };
struct Parameters { int scale[4]; };
struct Mixed { half one; half2 two; nv_bfloat16 three; nv_bfloat162 four; };

__device__ __noinline__ int twice(int value) { return 2 * value; }
__device__ __inline_hint__ int thrice(int value) { return 3 * value; }
__device__ __nv_pure__ int squared(int value) { return value * value; }

__device__ half halves[2];
__device__ nv_bfloat16 bfloats[2];
__device__ nv_bfloat162 bfloatPair;
__device__ unsigned ticket;

__global__ void __maxnreg__(64) add(const __grid_constant__ Parameters parameters) {
  atomicAdd(&halves[threadIdx.x % 2], half(parameters.scale[threadIdx.x % 2]));
  atomicAdd(&bfloats[threadIdx.x % 2], 1.f);
  atomicAdd(&bfloatPair, __floats2bfloat162_rn(1.f, -0.5f));
  atomicInc_system(&ticket, 100);
}

__global__ void collect(double4_32a* out) {
  out[0] = make_double4_32a(float(halves[0]), float(halves[1]), float(bfloats[0]), float(bfloats[1]));
  const longlong4_16a whole = make_longlong4_16a(twice(2), thrice(2), squared(3), ticket);
  out[1] = make_double4_32a(__low2float(bfloatPair), __high2float(bfloatPair), whole.x + whole.y + whole.z, whole.w);
}

int main() {
  double4_32a results[2], *deviceResults = nullptr;
  cudaMalloc(&deviceResults, sizeof results);
  add<<<2, 96>>>(Parameters{{1, 2, 3, 4}});
  collect<<<1, 1>>>(deviceResults);
  if (cudaMemcpy(results, deviceResults, sizeof results, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
  for (const double4_32a& result : results) printf("%g %g %g %g\n", result.x, result.y, result.z, result.w);
  printf("%zu %zu %zu %zu\n", alignof(Aligned), alignof(AlsoAligned), alignof(ulong4_16a), alignof(long4_32a));
  printf("%zu %zu %zu\n", offsetof(Mixed, two), offsetof(Mixed, four), sizeof(Mixed));
  __half2_raw raw;
  raw.x = 0x3c00;
  raw.y = 0x4000;
  printf("%g\n", __high2float(half2(raw)));
  return 0;
}
