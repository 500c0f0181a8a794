// Written for HIP: it leans on HIP's operators, and includes HIP before the shared header.
#include <hip/hip_runtime.h>

#include "shapes.h"

float4 fromHip(float4 a, int2 b, hipComplex z) {
  a *= 2;
  b = (b << 1) % 5 | ~-b;
  z = z * z - 1.0f;
  return a == 0 || b != b ? a : a + make_float4(b.x, b.y, z.x, z.y);
}
