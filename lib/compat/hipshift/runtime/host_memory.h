// Pinned memory. CUDA's is always mapped, and a running kernel sees the host's writes to it. HIP's is coherent only
// without flags or when it is mapped, so cudaHostAllocPortable alone would give memory that the GPU caches. Valid C.
#pragma once

#include <hip/hip_runtime_api.h>

static inline hipError_t hipshiftHostAlloc(void** host, size_t bytes, unsigned flags) {
  return hipHostMalloc(host, bytes, flags | hipHostMallocMapped);
}

#ifdef __cplusplus

template <class Element>
hipError_t hipshiftHostAlloc(Element** host, size_t bytes, unsigned flags) {
  return hipshiftHostAlloc((void**)host, bytes, flags);  // Element may be const or volatile
}

#endif
