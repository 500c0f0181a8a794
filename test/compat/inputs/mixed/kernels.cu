#include "shared.h"

template <class Value>
__device__ Value doubled(Value value) { return value + value; }
__device__ __nv_fp8_e4m3 doubled(__nv_fp8_e4m3 value) { return __nv_fp8_e4m3(2 * float(value)); }
__device__ __nv_fp8x2_e5m2 doubled(__nv_fp8x2_e5m2 value) { return __nv_fp8x2_e5m2(doubled(half2(value))); }
__device__ Record doubled(Record in) {
  return {doubled(in.small), doubled(in.one), doubled(in.smalls), doubled(in.two), doubled(in.three), doubled(in.four)};
}

template <class Value>
__global__ void store(Value* out, Value value) { *out = doubled(value); }

template <class Value>
Value onDevice(Value value) {
  Value* out;
  (void)cudaMalloc(&out, sizeof value);
  store<<<1, 1>>>(out, value);
  (void)cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost);
  return value;
}

half twice(half value) { return onDevice(value); }
half2 twice(half2 value) { return onDevice(value); }
nv_bfloat16 twice(nv_bfloat16 value) { return onDevice(value); }
nv_bfloat162 twice(nv_bfloat162 value) { return onDevice(value); }
__nv_fp8_e4m3 twice(__nv_fp8_e4m3 value) { return onDevice(value); }
__nv_fp8x2_e5m2 twice(__nv_fp8x2_e5m2 value) { return onDevice(value); }
Record twice(Record record) {
  record.one = __float2half(sumOnHost(record.one, record.two, record.three, record.four, 0.25f));
  return onDevice(record);
}

template <class Value>
size_t alignmentInKernels() { return alignof(Value); }
template size_t alignmentInKernels<half2>();
template size_t alignmentInKernels<nv_bfloat162>();
