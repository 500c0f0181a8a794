// In CUDA, threadIdx and blockIdx are uint3 values, which also convert to dim3. HIP's are objects of types of their
// own.
#pragma once

#ifdef __HIP__
#include <hip/hip_runtime.h>

namespace hipshift {

struct Coordinates : uint3 {
  __device__ explicit Coordinates(dim3 index) : uint3(make_uint3(index.x, index.y, index.z)) {}
  __device__ operator dim3() const { return dim3(x, y, z); }
};

}  // namespace hipshift
#endif
