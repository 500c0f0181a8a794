// What the headers in <hipshift/numbered/> share. Valid C.
#pragma once

#include <hip/hip_version.h>
#include <stdio.h>
#include <stdlib.h>

// In C++ a call has one address in all units, as a template's argument needs. Other libraries in the process may have
// been translated for another device.
#ifdef __cplusplus
#define HIPSHIFT_CONVERTING inline __attribute__((visibility("hidden")))
#else
#define HIPSHIFT_CONVERTING static inline
#endif

// For a number that CUDA has no member for either. ROCm refuses this one, as CUDA refuses that.
static inline int hipshiftNoMember(void) { return 0x7fffffff; }

// CUDA would have done what was asked, and a program may not look at the status.
static inline void hipshiftStopAtLackingMember(const char* name) {
  fprintf(stderr, "hipshift: the program asked for %s, which ROCm lacks\n", name);
  abort();
}
