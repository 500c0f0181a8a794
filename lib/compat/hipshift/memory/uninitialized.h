// Room for a __shared__ object whose type has a constructor. nvcc accepts such a variable; Clang does not.
#pragma once

#ifdef __HIP__
#include <hip/hip_runtime.h>

namespace hipshift {

template <class Object>
struct Uninitialized {
  alignas(Object) unsigned char bytes[sizeof(Object)];

  __device__ Object& get() { return *reinterpret_cast<Object*>(bytes); }
};

}  // namespace hipshift
#endif
