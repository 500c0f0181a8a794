#pragma once
#include <cuComplex.h>
#include <cuda_runtime.h>

struct Body {
  char tag;
  double4 state;
  float3 place;
};

inline __host__ __device__ cuComplex operator*(cuComplex a, cuComplex b) { return cuCmulf(a, b); }

float4 fromKernel(Body body, dim3 size);
float4 fromHip(float4 a, int2 b, cuComplex z);
