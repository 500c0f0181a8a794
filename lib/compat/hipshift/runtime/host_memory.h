// Pinned memory. CUDA's is always mapped, and a running kernel sees the host's writes to it. HIP's is coherent only
// without flags or when it is mapped, so cudaHostAllocPortable alone would give memory that the GPU caches. Valid C.
#pragma once

#include <hip/hip_runtime_api.h>

static inline hipError_t hipshiftHostAlloc(void** host, size_t bytes, unsigned flags) {
  return hipHostMalloc(host, bytes, flags | hipHostMallocMapped);
}

// For cudaMallocHost where no call can be edited, as in a table of functions.
static inline hipError_t hipshiftMallocHost(void** host, size_t bytes) {
  return hipHostMalloc(host, bytes, hipHostMallocDefault);
}

#ifdef __cplusplus

template <class Element>
hipError_t hipshiftMallocHost(Element** host, size_t bytes, unsigned flags = 0) {
  return hipshiftHostAlloc((void**)host, bytes, flags);
}

template <class Element>
hipError_t hipshiftHostAlloc(Element** host, size_t bytes, unsigned flags) {
  return hipshiftHostAlloc((void**)host, bytes, flags);  // Element may be const or volatile
}

#endif
