// CUDA's fast exponentials, logarithms and powers. HIP's flush subnormal numbers in every mode, and its __powf is the
// whole powf. CUDA's is exp2f(y * __log2f(x)), which is NaN for a negative base.
#pragma once

#if defined(__cplusplus) && defined(__HIP__)
#include <cmath>

#include <hipshift/language/overload.h>

// Where the compiler may flush subnormal numbers, each of these built-ins is one instruction.
HIPSHIFT_CORRECT HIPSHIFT_DEVICE float __expf(float power) { return __builtin_exp2f(0x1.715476p+0F * power); }
HIPSHIFT_CORRECT HIPSHIFT_DEVICE float __exp10f(float power) { return __builtin_exp2f(0x1.a934f0p+1F * power); }
HIPSHIFT_CORRECT HIPSHIFT_DEVICE float __log2f(float value) { return __builtin_log2f(value); }

HIPSHIFT_CORRECT HIPSHIFT_DEVICE float __powf(float base, float exponent) {
  return __builtin_exp2f(exponent * __builtin_log2f(base));
}

// nvcc's --use_fast_math turns powf into __powf, unless both arguments are constant expressions.
#ifdef __CLANG_GPU_APPROX_TRANSCENDENTALS__
HIPSHIFT_CORRECT HIPSHIFT_DEVICE float powf(float base, float exponent) { return __powf(base, exponent); }
HIPSHIFT_DEVICE float powf(float base, float exponent) HIPSHIFT_CORRECT
    __attribute__((enable_if(__builtin_constant_p(base) && __builtin_constant_p(exponent), ""))) {
  return __ocml_pow_f32(base, exponent);
}
HIPSHIFT_CORRECT HIPSHIFT_DEVICE float pow(float base, float exponent) { return __powf(base, exponent); }
namespace std {
using ::pow;
using ::powf;
}  // namespace std
#endif

#endif  // __cplusplus && __HIP__
