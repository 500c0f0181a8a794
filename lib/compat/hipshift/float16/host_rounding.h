// On the host, ROCm 7's bfloat16 makes the compiler call two routines that libgcc has only from version 13. Without
// them a program does not link, and a Python extension does not load.
#pragma once

#if defined(__cplusplus) && defined(__HIP__) && !defined(__HIP_DEVICE_COMPILE__)
#include <hipshift/math/rounding.h>

#if HIP_VERSION_MAJOR >= 7
// _Float16 is returned in the same register as __bf16, whose mere copying may call these very routines.
#define HIPSHIFT_ROUNDING_ROUTINE(Real, symbol)                                             \
  inline _Float16 roundToBfloat16(Real value) __asm__(symbol);                              \
  inline __attribute__((used, visibility("hidden"))) _Float16 roundToBfloat16(Real value) { \
    return bitCast<_Float16>(narrow<Brain16>(value, Rounding::kNearest));                   \
  }

namespace hipshift {
HIPSHIFT_ROUNDING_ROUTINE(float, "__truncsfbf2")
HIPSHIFT_ROUNDING_ROUTINE(double, "__truncdfbf2")
}  // namespace hipshift

#undef HIPSHIFT_ROUNDING_ROUTINE
#endif

#endif  // the host pass of HIP
