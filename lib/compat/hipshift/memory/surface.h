// CUDA's forms of the surface functions for HIP's own objects, which a program has if it names HIP's type itself. They
// take a boundary mode, and can return what they read. AMD's hardware always drops a write outside the surface and
// reads zero there.
#pragma once

#include <hip/hip_runtime.h>

#if defined(__cplusplus) && defined(__HIP__)

#define HIPSHIFT_UNPACK(...) __VA_ARGS__
#define HIPSHIFT_SURFACE(shape, params, arguments)                                                      \
  template <class Texel, class Mode = int>                                                              \
  __device__ void shape##write(Texel value, hipSurfaceObject_t surface, HIPSHIFT_UNPACK params, Mode) { \
    shape##write(value, surface, HIPSHIFT_UNPACK arguments);                                            \
  }                                                                                                     \
  template <class Texel, class Mode = int>                                                              \
  __device__ void shape##read(Texel* value, hipSurfaceObject_t surface, HIPSHIFT_UNPACK params, Mode) { \
    shape##read(value, surface, HIPSHIFT_UNPACK arguments);                                             \
  }                                                                                                     \
  template <class Texel, class Mode = int>                                                              \
  __device__ Texel shape##read(hipSurfaceObject_t surface, HIPSHIFT_UNPACK params, Mode = 0) {          \
    Texel value;                                                                                        \
    shape##read(&value, surface, HIPSHIFT_UNPACK arguments);                                            \
    return value;                                                                                       \
  }

HIPSHIFT_SURFACE(surf1D, (int x), (x))
HIPSHIFT_SURFACE(surf2D, (int x, int y), (x, y))
HIPSHIFT_SURFACE(surf3D, (int x, int y, int z), (x, y, z))
HIPSHIFT_SURFACE(surf1DLayered, (int x, int layer), (x, layer))
HIPSHIFT_SURFACE(surf2DLayered, (int x, int y, int layer), (x, y, layer))
HIPSHIFT_SURFACE(surfCubemap, (int x, int y, int face), (x, y, face))

#undef HIPSHIFT_SURFACE
#undef HIPSHIFT_UNPACK

#endif
