// Read by the host compiler and by the HIP compiler, which must agree on names, layouts and how values are passed.
#pragma once
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

struct Record {
  __nv_fp8_e4m3 small;
  half one;
  __nv_fp8x2_e5m2 smalls;
  half2 two;
  nv_bfloat16 three;
  nv_bfloat162 four;
};

// In kernels.cu: each doubles its argument on the device.
half twice(half value);
half2 twice(half2 value);
nv_bfloat16 twice(nv_bfloat16 value);
nv_bfloat162 twice(nv_bfloat162 value);
__nv_fp8_e4m3 twice(__nv_fp8_e4m3 value);
__nv_fp8x2_e5m2 twice(__nv_fp8x2_e5m2 value);
Record twice(Record record);

template <class Value>
size_t alignmentInKernels();

// In main.cpp.
float sumOnHost(half one, half2 two, nv_bfloat16 three, nv_bfloat162 four, float last);
