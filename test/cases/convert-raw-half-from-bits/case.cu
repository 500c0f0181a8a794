// The list of a __half_raw gives its bits.
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#define HALF_OF(x) half(__half_raw{x})
struct Limits { int count; __half_raw low, high; };
__constant__ __half_raw kTable[] = {{0x3c00}, 0x4200};
constexpr __half_raw kBits{0x3c00};
constexpr half kOne{kBits};
static_assert(kBits.x == 0x3c00);
template <class Raw> __device__ Raw rawOf(unsigned short bits) { return {bits}; }

__global__ void fromBits(float* out, unsigned short bits) {
  const __nv_half_raw given = {bits};
  const Limits limits = {2, {0xc000}, 0x4400};
  __half_raw assigned;
  assigned = {0x3800};
  out[0] = half(given);
  out[1] = HALF_OF(0x7bff);
  out[2] = half(limits.low) * half(limits.high);
  out[3] = half(kTable[0]) + half(kTable[1]);
  out[4] = half(rawOf<__half_raw>(bits));
  out[5] = __nv_bfloat16(rawOf<__nv_bfloat16_raw>(0x4040));
  out[6] = half(assigned);
  const half2 named = __half2_raw{.x = bits, .y = 0x4200};
  const __nv_half2_raw low = {.x = 0x4400}, copied = named;
  half2 pair(low);
  out[7] = __low2float(named) * __high2float(named);
  out[8] = __low2float(pair) + __high2float(pair);
  pair = copied;
  out[9] = static_cast<__half2_raw>(pair).y + __half2_raw(named).x;
  out[10] = __high2float(__nv_bfloat162(__nv_bfloat162_raw{.x = bits, .y = 0x4040}));
}

int main() {
  float* out;
  cudaMallocManaged(&out, 11 * sizeof(float));
  fromBits<<<1, 1>>>(out, 0x4000);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  for (int i = 0; i < 11; ++i) printf("%g ", out[i]);
  printf("%x\n", __half_raw{0x3c00}.x);
}
