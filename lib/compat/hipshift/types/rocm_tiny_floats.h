// Like <hipshift/types/rocm_small_floats.h>, for hand-written HIP that includes ROCm's floats of 4 or 6 bits.
#pragma once

#include <hipshift/types/rocm_small_floats.h>

#if defined(__HIP__) && __has_include(<hip/hip_fp4.h>)
#define float2 hipshift::Constructible<::float2>
#define double2 hipshift::Constructible<::double2>
#include <hip/hip_fp4.h>
// Both headers define the same helpers in this namespace.
#define internal hipshift_fp6_internal
#include <hip/hip_fp6.h>
#undef internal
#undef float2
#undef double2
#endif
