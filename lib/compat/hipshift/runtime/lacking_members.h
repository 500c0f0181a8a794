// What the conversions of <hipshift/numbered/> do with a number that has no member in ROCm. Valid C.
#pragma once

#include <hip/hip_version.h>
#include <stdio.h>
#include <stdlib.h>

// For a number that CUDA has no member for either. ROCm refuses this one, as CUDA refuses that.
static inline int hipshiftNoMember(void) { return 0x7fffffff; }

// CUDA would have done what was asked, and a program may not look at the status.
static inline void hipshiftStopAtLackingMember(const char* name) {
  fprintf(stderr, "hipshift: the program asked for %s, which ROCm lacks\n", name);
  abort();
}
