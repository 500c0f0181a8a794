#include <thrust/version.h>

#include "shapes.h"

#ifndef __HIP_PLATFORM_AMD__
__device__ float4 operator+(float4 a, float4 b) { return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
#endif

__global__ void kernel(Body body, float4* out) {
  const uint3 size = blockDim;
  if (threadIdx.x + threadIdx.y == 0) *out = float4{float(body.state.y)} + make_float4(1, body.place.z, size.x, size.y);
}

float4 fromKernel(Body body, dim3 size) {
  float4 *device, result;
  (void)cudaMalloc(&device, sizeof(result));
  kernel<<<make_uint3(1, 1, 1), size>>>(body, device);
  (void)cudaMemcpy(&result, device, sizeof(result), cudaMemcpyDeviceToHost);
  return result;
}
