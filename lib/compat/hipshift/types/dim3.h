// Gives HIP's dim3 the conversions to and from uint3 that CUDA's has.
//
// The only `dim3(` in HIP's header declares its constructor, after `constexpr __host__ __device__`. A macro puts one
// more member there. The type keeps its name and layout, so it is the same dim3 in units that lack this header.
#pragma once

#include <hipshift/types/vectors.h>

#define dim3(...)                                   \
  operator uint3() const { return uint3{x, y, z}; } \
  constexpr __host__ __device__ dim3(__VA_ARGS__)
#include <hip/hip_runtime_api.h>
#undef dim3

// As a constructor of dim3, it would make `dim3(blockDim)` ambiguous.
HIPSHIFT_VECTOR_FUNCTION constexpr uint3::operator dim3() const { return dim3(x, y, z); }
