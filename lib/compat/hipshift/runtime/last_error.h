// CUDA keeps a failure for cudaGetLastError until it is read. In ROCm 6 the next successful call erases it, so that
// "launch, synchronise, check" misses a launch that failed. ROCm 6.4 behaves as CUDA does if this variable is set
// before the process first calls HIP. Valid C.
#pragma once

#include <hip/hip_version.h>

#if HIP_VERSION_MAJOR < 7 && !defined(__HIP_DEVICE_COMPILE__)
#include <stdlib.h>

#ifndef __cplusplus
int setenv(const char*, const char*, int);  // strict C hides it
#endif

// 101 runs before the program's own static objects and the registration of its kernels.
__attribute__((constructor(101))) static void hipshiftKeepLastError(void) { setenv("DEBUG_HIP_7_PREVIEW", "1", 0); }
#endif
