// CUDA scales the parts of a complex number before it squares them. HIP does not, so its modulus and quotient overflow
// for floats above 1e19 and vanish below 1e-19.
#pragma once

#include <hip/hip_complex.h>
#include <math.h>

#ifdef __HIP__
#define HIPSHIFT_COMPLEX __host__ __device__ static inline
#else
#define HIPSHIFT_COMPLEX static inline
#endif

HIPSHIFT_COMPLEX float hipshiftCabsf(hipFloatComplex z) { return hypotf(z.x, z.y); }

HIPSHIFT_COMPLEX double hipshiftCabs(hipDoubleComplex z) { return hypot(z.x, z.y); }

HIPSHIFT_COMPLEX hipFloatComplex hipshiftCdivf(hipFloatComplex a, hipFloatComplex b) {
  const float scale = 1 / (fabsf(b.x) + fabsf(b.y));
  return hipCdivf(make_hipFloatComplex(a.x * scale, a.y * scale), make_hipFloatComplex(b.x * scale, b.y * scale));
}

HIPSHIFT_COMPLEX hipDoubleComplex hipshiftCdiv(hipDoubleComplex a, hipDoubleComplex b) {
  const double scale = 1 / (fabs(b.x) + fabs(b.y));
  return hipCdiv(make_hipDoubleComplex(a.x * scale, a.y * scale), make_hipDoubleComplex(b.x * scale, b.y * scale));
}

#undef HIPSHIFT_COMPLEX
