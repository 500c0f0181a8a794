// The four-element vectors of CUDA 13 whose name gives their alignment.
#pragma once

#include <hipshift/overload.h>

#define HIPSHIFT_ALIGNED_VECTOR(Name, Element, alignment)                                                      \
  typedef struct __attribute__((aligned(alignment))) Name {                                                    \
    Element x, y, z, w;                                                                                        \
  } Name;                                                                                                      \
  static HIPSHIFT_HOST_DEVICE Name make_##Name(Element first, Element second, Element third, Element fourth) { \
    const Name vector = {first, second, third, fourth};                                                        \
    return vector;                                                                                             \
  }

#define HIPSHIFT_ALIGNED_VECTORS(stem, Element)    \
  HIPSHIFT_ALIGNED_VECTOR(stem##_16a, Element, 16) \
  HIPSHIFT_ALIGNED_VECTOR(stem##_32a, Element, 32)

HIPSHIFT_ALIGNED_VECTORS(long4, long)
HIPSHIFT_ALIGNED_VECTORS(ulong4, unsigned long)
HIPSHIFT_ALIGNED_VECTORS(longlong4, long long)
HIPSHIFT_ALIGNED_VECTORS(ulonglong4, unsigned long long)
HIPSHIFT_ALIGNED_VECTORS(double4, double)

#undef HIPSHIFT_ALIGNED_VECTOR
#undef HIPSHIFT_ALIGNED_VECTORS
