#pragma once
#include <cstdio>

#define TEXT_OF(x) #x
#define TEXT(x) TEXT_OF(x)
#define RUNTIME_AT_LEAST(major) (CUDART_VERSION >= (major) * 1000)
#define DRIVER CUDA_VERSION

// A build without the toolkit gets these.
#ifndef __DRIVER_TYPES_H__
typedef struct CUstream_st* cudaStream_t;
enum cudaError_t { cudaSuccess, cudaErrorNoDevice = 7 };
static cudaError_t cudaGetLastError() { return cudaErrorNoDevice; }
#endif

#ifndef __host__
#define __host__
#define PLAIN 4
#else
#define PLAIN 0
#endif

int isNull(cudaStream_t stream);

static __host__ void reportWrapped(const char* unit) {
  int found = PLAIN;
#if RUNTIME_AT_LEAST(11)
  found |= 1;
#endif
#if DRIVER >= 11000
  found |= 2;
#endif
#pragma push_macro("CUDART_VERSION")
#undef CUDART_VERSION
#ifdef CUDART_VERSION
  found |= 8;
#endif
#pragma pop_macro("CUDART_VERSION")
#ifdef CUDART_VERSION
  found |= 16;
#endif
  printf("%s %d %d, line %d\n", unit, found, isNull(cudaStream_t()), __LINE__);
}
