#pragma once
#include <cstdio>

#ifndef CUDART_PI_F
#define CUDART_PI_F 3.14f
#endif

static void report(const char* unit) {
  int found = 0;
#ifdef CU_MEMHOSTALLOC_DEVICEMAP
  found |= 1;
#endif
#if defined(cuMemAlloc)
  found |= 2;
#endif
#if CUDART_VERSION >= 11000
  found |= 4;
#endif
#ifdef CUBLAS_VERSION
  found |= 8;
#endif
#ifdef cudaLimitPersistingL2CacheSize
  found |= 16;
#endif
#ifdef cudaStreamAttributePriority
  found |= 32;
#endif
  printf("%s %d %g\n", unit, found, CUDART_PI_F);
}
